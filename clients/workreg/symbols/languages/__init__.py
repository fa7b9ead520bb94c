"""One module for each language. Adding a module here is all that a new one takes."""
