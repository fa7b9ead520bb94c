"""The error of a registry that did not answer."""

from workreg_contracts.errors import Code, WorkError


class Unanswered(WorkError):
    """The registry could not be reached, or did not answer in time. A write may still have been applied."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.UNAVAILABLE, message)


class NotRenewed(Unanswered):
    """A sign-in's credentials cannot be renewed for now. The message gives the cause."""
