"""The ledger as the command and the MCP server both use it: its home, defaults and advice."""

import os
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from workreg.advice import wording
from workreg.advice.groups import grouped
from workreg.advice.text import quoted
from workreg.git.command import GitError
from workreg.ledger.github import GitHubHome
from workreg.ledger.home import Home, LedgerError, Posted
from workreg.ledger.project import Project
from workreg.ledger.registry import RegistryHome
from workreg.profiles import ProfileError
from workreg_adapters import places
from workreg_adapters.github.discussions import Discussions
from workreg_adapters.github.transport import GhCommand, GitHubError
from workreg_contracts.areas import parse
from workreg_contracts.durations import seconds_in
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger import envelope
from workreg_contracts.ledger.entries import LedgerEvent, Lifetime
from workreg_contracts.repos import UNNAMED_HOST, canonical_repo

EXPECTED = (GitError, GitHubError, LedgerError, ProfileError, WorkError)

_LIVE_WORK_SECONDS = 2
_LONGEST_SECONDS = 100_000 * 86_400


@dataclass(frozen=True)
class Options:
    """What is not given comes from the environment, and then from the checkout."""

    ledger: str | None = None
    repo: str | None = None
    title: str | None = None
    category: str | None = None
    trust: str | None = None
    profile: str | None = None
    enable_discussions: bool = False


def default_agent() -> str | None:
    return os.environ.get("AGENT_COMMS_AGENT", "").strip() or None


class Clerk:
    def __init__(self, options: Options, tell: Callable[[str], None]) -> None:
        self._options = options
        self._tell = tell
        self._project = Project.here()

    @cached_property
    def home(self) -> Home:
        options, settings = self._options, self._project.settings
        ledger = options.ledger or os.environ.get("AGENT_COMMS_LEDGER", "").strip().lower() or settings.ledger
        if ledger not in ("github", "registry"):
            raise LedgerError("AGENT_COMMS_LEDGER is invalid: give github or registry")
        repo, profile = (
            options.repo or self._project.repo,
            places.chosen_profile(options.profile, for_agent=True),
        )
        if ledger == "registry":
            return RegistryHome(repo, profile)
        host, _, name = canonical_repo(repo, UNNAMED_HOST).partition("/")
        if name.count("/") != 1:
            raise LedgerError("a repository on GitHub is OWNER/NAME; name it with --repo")
        # GitHub knows a repository in any case, but the envelope shows it as it was given.
        spelled = re.search(re.escape(name), repo, re.IGNORECASE)
        return GitHubHome(
            Discussions(
                GhCommand(None if host in (UNNAMED_HOST, "github.com") else host, self._tell).graphql,
                spelled[0] if spelled else name,
            ),
            title=options.title or settings.title,
            category=options.category or settings.category,
            may_enable=options.enable_discussions,
            trust_anyone=(options.trust or settings.trust) == "anyone",
            registry=RegistryHome(repo, profile, _LIVE_WORK_SECONDS) if Path(profile).exists() else None,
        )

    async def post(
        self, event: LedgerEvent, expires_in: str | None = None, expires_at: str | None = None
    ) -> Posted:
        """A claim is posted whatever it overlaps."""
        project, doubt = self._project, None
        if not event.context_id.strip() or (event.type == "claim" and not (event.intent or "").strip()):
            raise LedgerError("the context, and a claim's intent, must not be empty")
        if project.has_work_items:
            event = replace(event, work_item=event.work_item or event.context_id)
            doubt = project.doubt_about(event.work_item or "") if event.type == "claim" else None
        time = envelope.read_time(expires_at) if expires_at else None
        if expires_at and time is None:
            raise LedgerError("the expiry is no time; write it as 2030-01-31T18:00:00Z")
        branch = event.branch or (project.branch if event.type == "claim" else None)
        event = replace(event, branch=branch, expires_at=time, event_id=event.event_id or uuid.uuid4().hex)
        lifetime = Lifetime(_seconds(expires_in), _seconds(project.settings.expires_in))
        posted = await self.home.post(event, lifetime)
        posted.warnings += [*filter(None, [doubt]), *_remarks(posted)]
        return posted


def _seconds(duration: str | None) -> int | None:
    seconds = int(seconds_in(duration.lower().replace(" ", ""))) if duration else None
    if seconds is not None and not 0 < seconds < _LONGEST_SECONDS:
        raise LedgerError("a duration is a number and m, h or d, such as 90m or 1h30m")
    return seconds


def _remarks(posted: Posted) -> list[str]:
    entry, remarks = posted.entry, []
    for each in posted.closed:
        if each.url == entry.picks_up:
            remarks.append(f"picked up the handoff {each.url} by {quoted(each.author)}:")
            remarks += [
                f"  {quoted(each.note[start : start + 160])}"
                for start in range(0, len(each.note[:2_000]), 160)
            ]
        elif each.url in entry.supersedes:
            remarks.append(f"superseded the claim {each.url} by {quoted(each.author)}")
    if entry.is_claim and not (entry.scope or entry.sensitive_areas_dropped):
        remarks.append("the claim has no paths or crates, so it overlaps nothing")
    for area in entry.scope.areas:
        try:
            parse(area)
        except WorkError as error:
            remarks.append(f"{quoted(area.value)} overlaps nothing: {error.message}")
    if entry.claim_released and not any(each.is_claim for each in posted.closed):
        remarks.append("no claim was released; to end someone else's in the registry, supersede it")
    return remarks


def overlap_advice(posted: Posted) -> str | None:
    return wording.warnings(grouped(posted.overlaps)) if posted.overlaps else None
