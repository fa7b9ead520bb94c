"""The code index: which symbols of a commit use which."""
