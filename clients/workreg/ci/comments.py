"""Keeping one comment and one commit status on each open pull request."""

import asyncio
import hashlib
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from msgspec.structs import replace as with_changes

from workreg.checkout.git.stacks import Stack
from workreg.ci import comment_text, job
from workreg.ci.audience import Readership
from workreg.ci.forges.forge import Forge, ForgeError, Pull, Status
from workreg.ci.heads import side_of, with_names
from workreg.ci.review import Reviewer
from workreg.findings.sides import Side
from workreg.landing.agreed import agreed_in
from workreg.sdk.work.predecessors import branch_label
from workreg_contracts.views import ListedItem, Overlap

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
    """`sides` has each branch's side by its name."""

    reviewer: Reviewer
    forge: Forge
    sides: Mapping[str | None, Side]
    stacks: Mapping[Pull, Stack]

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
        address = (self.reviewer.client.profile.http_url or "").strip().rstrip("/")
        return f"{address}/?{urlencode({'repo': self.reviewer.repo}, safe='/')}" if address else None

    async def _reports(
        self,
        named: dict[str, list[Pull]],
        excluded: Collection[str],
        unread: Collection[str],
        only: int | None,
    ) -> AsyncIterator[_Report]:
        client, known = self.reviewer.client, {item.branch: item for item in self.reviewer.known}
        item_of = {name: found for name in named if (found := known.get(branch_label(name)))}
        audience = Readership(
            next((item.repo for item in item_of.values()), self.reviewer.repo),
            {item.id for item in item_of.values()},
            private=await asyncio.to_thread(self.forge.is_private),
            everyone_sees=(await client.whoami()).visibility == "organisation",
        )

        agreed = agreed_in(await client.sequences(self.reviewer.repo))

        def as_shown(overlap: Overlap) -> Overlap | None:
            """What the readers may not see is counted in a private repository, and left out elsewhere."""
            return audience.as_shown(overlap) if audience.private or audience.may_read(overlap) else None

        for name, of_branch in named.items():
            for pull in (each for each in of_branch if only in (None, each.number)):
                if name in excluded:
                    yield _Report(pull, _LEFT_OUT)
                elif name in unread or name not in item_of:
                    yield _Report(pull, _UNREAD)
                else:
                    item, target = item_of[name], self.stacks[pull].target
                    side = await asyncio.to_thread(self._side, item, pull)
                    review = await self.reviewer.of(name, side, as_shown)
                    pulls = {
                        each.id: min(
                            named[key], key=lambda one: (self.stacks[one].target != target, one.number)
                        )
                        for key, each in item_of.items()
                    }
                    unowned_item = item.id if item.owner.id == client.profile.principal else None
                    body = comment_text.comment(pull, review, pulls, agreed, unowned_item, self._board)
                    yield _Report(pull, comment_text.status(review, is_tried=side is not None), body)

    def _side(self, item: ListedItem, pull: Pull) -> Side | None:
        """One branch can be aimed at several targets, and is tried against each."""
        side, target = self.sides.get(item.branch), self.stacks[pull].target
        if side is None or (target == item.target and side.fork.target == pull.target):
            return side
        aimed = side_of(side.repository, with_changes(item, target=target), pull.head, pull.target)
        return aimed and with_names(aimed, self.reviewer.merges.policy)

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
