"""The code index, which records the symbols of a commit that use each other symbol."""
