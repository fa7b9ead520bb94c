"""The error that a command shows to its operator."""


class Failure(Exception):
    """Printed as it is, with exit status 1."""
