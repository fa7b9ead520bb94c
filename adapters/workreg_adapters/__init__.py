"""The I/O that clients and workers both need: private files, credentials, command lines and GitHub."""
