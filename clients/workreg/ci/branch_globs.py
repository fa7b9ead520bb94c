"""The globs that `sync` is given. The registry keeps them, so that a gate in another job follows them."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial

from workreg.connection.unanswered import with_retries
from workreg.sdk.client import Client
from workreg_contracts import operations, requests
from workreg_contracts.paths.branches import name_in_fork


@dataclass(frozen=True)
class BranchGlobs:
    exclude: tuple[str, ...] = ()
    long_lived: tuple[str, ...] = ()

    def excluding(self, branch: str) -> str | None:
        """Returns the first glob that leaves the branch out."""
        names = branch, name_in_fork(branch) or branch
        return next((glob for glob in self.exclude if any(fnmatchcase(name, glob) for name in names)), None)

    async def store(self, client: Client, repo: str) -> None:
        request = requests.BranchSettings(repo, list(self.exclude), list(self.long_lived))
        await with_retries(partial(client.request, operations.BRANCH_SETTINGS, request))

    async def with_stored(self, client: Client, repo: str) -> "BranchGlobs":
        request = requests.BranchSettings(repo)
        stored = await with_retries(partial(client.request, operations.BRANCH_SETTINGS, request))
        return BranchGlobs((*self.exclude, *stored.exclude), (*self.long_lived, *stored.long_lived))
