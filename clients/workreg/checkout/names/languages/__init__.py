"""One walker for each language. Only the parsers' child process imports these modules."""
