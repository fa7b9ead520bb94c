"""`Client`, where a program that uses the SDK starts."""

from contextlib import AbstractAsyncContextManager
from typing import Unpack

from workreg.sdk.api import Api
from workreg.sdk.work.block import WorkOptions, block
from workreg.sdk.work.keeper import Work


class Client(Api):
    """A connection to the registry, for use with `async with`. It has every method of `Api`."""

    def work(
        self, repo: str | None = None, **options: Unpack[WorkOptions]
    ) -> AbstractAsyncContextManager[Work]:
        """Checks, declares, renews, updates and finishes an item for the length of an `async with` block.

        A failure of the registry never raises. With `worktree`, the item is paused rather than finished if
        the checkout has unmerged changes, and a later block resumes it.
        """
        return block(self, repo, options)
