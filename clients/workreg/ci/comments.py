"""Keeping one comment and one commit status on each open pull request."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from workreg.checkout.git.stacks import Stack
from workreg.ci import comment_text, items, job
from workreg.ci.audience import Readership
from workreg.ci.findings import Finder
from workreg.ci.forges.forge import Forge, ForgeError, Pull, Status
from workreg.ci.merges import MergeSide, TrialMerges
from workreg.sdk.client import Client
from workreg.sdk.work.predecessors import branch_label
from workreg_contracts.views import Risk

_LEFT_OUT = Status("success", "This branch is excluded from the check")
_UNREAD = Status("error", "The changes could not be read; see the log of workreg sync")


@dataclass(frozen=True)
class _Report:
    """What one pull request should show. It has no `body` if it has no overlaps, or was not read."""

    pull: Pull
    status: Status
    body: str | None = None


@dataclass(frozen=True)
class Result:
    pull: Pull
    commented: bool = False
    error: Exception | None = None


@dataclass(frozen=True)
class Commenter:
    client: Client
    forge: Forge
    merges: TrialMerges
    repo: str
    stacks: Mapping[Pull, Stack]
    min_risk: Risk
    conflicts_only: bool

    async def update(
        self, named: dict[str, list[Pull]], excluded: Collection[str], unread: Collection[str]
    ) -> AsyncIterator[Result]:
        """Yields a result for each pull request. A refusal for one of them does not stop the others."""
        queued = job.queued()
        by_commit: dict[str, list[_Report]] = {}
        async for report in self._reports(named, excluded, unread, queued.number if queued else None):
            by_commit.setdefault(report.pull.head, []).append(report)
        for reports in by_commit.values():
            if queued:  # A merge queue waits for the same status on a commit of its own.
                pull, status = replace(reports[0].pull, head=queued.commit), reports[0].status
                await asyncio.to_thread(self.forge.set_status, pull, status, self._board)
            else:
                for result in await asyncio.to_thread(self._publish, reports):
                    yield result
        if queued and not by_commit:
            raise ForgeError(f"the queued pull request #{queued.number} is not open")

    @property
    def _board(self) -> str | None:
        address = (self.client.profile.http_url or "").strip().rstrip("/")
        return f"{address}/?{urlencode({'repo': self.repo}, safe='/')}" if address else None

    async def _reports(
        self,
        named: dict[str, list[Pull]],
        excluded: Collection[str],
        unread: Collection[str],
        only: int | None,
    ) -> AsyncIterator[_Report]:
        known = await items.own(self.client, self.repo)
        item_of = {name: found[0] for name in named if (found := known.get(branch_label(name)))}
        pulls = {item.id: named[name] for name, item in item_of.items()}
        sides = {
            pull: MergeSide(pull.head, item.base_commit, self.stacks[pull].target)
            for name, item in item_of.items()
            for pull in named[name]
        }
        audience = Readership(
            next((item.repo for item in item_of.values()), self.repo),
            pulls,
            private=await asyncio.to_thread(self.forge.is_private),
            everyone_sees=(await self.client.whoami()).visibility == "organisation",
        )
        finder = Finder(self.client, pulls, sides, self.merges, audience, self.min_risk, self.conflicts_only)
        for name, of_branch in named.items():
            for pull in (each for each in of_branch if only in (None, each.number)):
                if name in excluded:
                    yield _Report(pull, _LEFT_OUT)
                elif name in unread or name not in item_of:
                    yield _Report(pull, _UNREAD)
                else:
                    findings = await finder.of(item_of[name], pull)
                    yield _Report(
                        pull, comment_text.status(findings), comment_text.comment(findings, self._board)
                    )

    def _publish(self, reports: list[_Report]) -> list[Result]:
        """Writes to the pull requests that have one head, and so share one status.

        The status ends in a digest of the comments and of their last upsets, and is written after them. If
        it is already as it should be, so are they, and they need not be read.
        """
        pulls = [report.pull for report in reports]
        worst = max((report.status for report in reports), key=lambda status: status.state != "success")
        content = repr(sorted((report.pull.number, report.body or "") for report in reports))
        try:
            upsets = [self.forge.last_upset(pull) for pull in pulls]
            content += "".join(sorted(filter(None, upsets)))
            digest = hashlib.sha256(content.encode()).hexdigest()[:8]
            sealed = replace(worst, description=f"{worst.description} ({digest})")
            if None not in upsets and self.forge.status_description(pulls[0]) == sealed.description:
                return []
            results = [self._keep_comment(report) for report in reports if report.status != _UNREAD]
            # Without the digest, the next run tries a refused comment again.
            status = worst if any(result.error for result in results) else sealed
            for pull in pulls:  # On GitLab, each may have a pipeline of its own.
                if self.forge.status_description(pull) != status.description:
                    self.forge.set_status(pull, status, self._board)
        except ForgeError as error:
            return [Result(pulls[0], error=error)]
        return results

    def _keep_comment(self, report: _Report) -> Result:
        pull = report.pull
        try:
            ours = [
                each for each in self.forge.own_comments(pull) if each.body.startswith(comment_text.MARKER)
            ]
            for extra in ours[1:]:  # Two runs at once can each have written one.
                self.forge.delete_comment(pull, extra)
            body = report.body or (comment_text.CLEARED if ours else None)
            if body is None or (ours and ours[0].body.splitlines() == body.splitlines()):
                return Result(pull)
            self.forge.write_comment(pull, body, ours[0] if ours else None)
        except ForgeError as error:
            return Result(pull, error=error)
        return Result(pull, commented=True)
