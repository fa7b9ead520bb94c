"""The error that a command shows to its operator."""


class Failure(Exception):
    """The command prints this error's text as it is, and exits with status 1."""
