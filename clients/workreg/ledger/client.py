"""What the command and the MCP server share: choosing a backend, filling in defaults, and warnings."""

import dataclasses
import os
import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from workreg.advice import finding_text
from workreg.advice.text import quoted
from workreg.checkout.git import typed_paths
from workreg.checkout.git.checkout import Checkout
from workreg.checkout.git.command import GitError
from workreg.checkout.git.roots import root_above
from workreg.connection.profiles import ProfileError
from workreg.findings.verdict import findings
from workreg.ledger.backend import Backend, LedgerError, LedgerState, Posted
from workreg.ledger.github import GitHubBackend
from workreg.ledger.project import Project
from workreg.ledger.registry import RegistryBackend
from workreg_adapters import places
from workreg_adapters.github.discussions import Discussions
from workreg_adapters.github.transport import GhCommand, GitHubError
from workreg_contracts.areas import Area, parse
from workreg_contracts.errors import WorkError
from workreg_contracts.formats.durations import seconds_in
from workreg_contracts.ledger import envelope
from workreg_contracts.ledger.entries import LedgerEvent, Lifetime, Scope
from workreg_contracts.paths.repos import UNNAMED_HOST, canonical_repo

EXPECTED = (GitError, GitHubError, LedgerError, ProfileError, WorkError)

_LIVE_WORK_SECONDS = 2
_LONGEST_SECONDS = 100_000 * 86_400


@dataclass(frozen=True)
class Options:
    """An option that is not given comes from the environment, or else from the checkout."""

    ledger: str | None = None
    repo: str | None = None
    title: str | None = None
    category: str | None = None
    trust: str | None = None
    profile: str | None = None
    enable_discussions: bool = False
    registry_without_github: bool = False  # With no ledger chosen, use the registry if GitHub cannot be used.


def default_agent() -> str | None:
    return os.environ.get("AGENT_COMMS_AGENT", "").strip() or places.agent_host()


class LedgerClient:
    def __init__(self, options: Options, notify: Callable[[str], None]) -> None:
        self._options = options
        self._notify = notify
        self._project = Project(Path(root_above(".") or "."))

    @cached_property
    def _checkout(self) -> Checkout | None:
        return typed_paths.checkout_of(self._options.repo or self._project.repo)

    @cached_property
    def _registry(self) -> RegistryBackend:
        profile = places.chosen_profile(self._options.profile, for_agent=True)
        return RegistryBackend(self._options.repo or self._project.repo, profile, self._checkout)

    @cached_property
    def backend(self) -> Backend:
        options, settings = self._options, self._project.settings
        ledger = options.ledger or os.environ.get("AGENT_COMMS_LEDGER", "").strip().lower() or settings.ledger
        if ledger not in ("github", "registry", None):
            raise LedgerError("AGENT_COMMS_LEDGER is invalid: give github or registry")
        registry, has_profile = self._registry, Path(self._registry.profile).exists()
        if ledger == "registry":
            return registry
        host, _, name = canonical_repo(registry.repo, UNNAMED_HOST).partition("/")
        is_on_github = host in (UNNAMED_HOST, "github.com")
        gh = GhCommand(None if is_on_github else host, self._notify)
        may_choose = ledger is None and has_profile and (options.registry_without_github or not is_on_github)
        if may_choose and not (name.count("/") == 1 and gh.token()):
            return dataclasses.replace(registry, is_fallback=True)
        if name.count("/") != 1:
            raise LedgerError("a repository on GitHub is OWNER/NAME; name it with --repo")
        # GitHub knows a repository in any case, but the envelope shows it as it was given.
        spelled = re.search(re.escape(name), registry.repo, re.IGNORECASE)
        return GitHubBackend(
            Discussions(gh.graphql, spelled[0] if spelled else name),
            title=options.title or settings.title,
            category=options.category or settings.category,
            may_enable=options.enable_discussions,
            trust_anyone=(options.trust or settings.trust) == "anyone",
            registry=dataclasses.replace(registry, timeout=_LIVE_WORK_SECONDS) if has_profile else None,
        )

    async def read(self, scope: Scope) -> LedgerState:
        scope, hints = self._resolved(scope)
        state = await self.backend.read(scope)
        state.warnings += hints
        return state

    def _resolved(self, scope: Scope) -> tuple[Scope, list[str]]:
        """Returns the scope with its paths relative to the root, and hints about any that look wrong."""
        if not (scope.paths and self._checkout):
            return scope, []
        resolved = typed_paths.resolve(self._checkout, scope.paths, bare_globs_anywhere=True)
        if resolved.outside:
            raise LedgerError(f"{resolved.outside[0]} is outside the repository")
        paths = (_scope_path(area, scope.paths) for area in resolved.areas)
        return Scope(tuple(dict.fromkeys(paths)), scope.crates), resolved.hints

    async def post(
        self, event: LedgerEvent, expires_in: str | None = None, expires_at: str | None = None
    ) -> Posted:
        """Completes the event and posts it. A claim is posted whatever it overlaps."""
        project = self._project
        if not event.context_id.strip() or (event.type == "claim" and not (event.intent or "").strip()):
            raise LedgerError("the context, and a claim's intent, must not be empty")
        if project.has_work_items:
            event = replace(event, work_item=event.work_item or event.context_id)
        time = envelope.read_time(expires_at) if expires_at else None
        if expires_at and time is None:
            raise LedgerError("the expiry is no time; write it as 2030-01-31T18:00:00Z")
        if self._checkout and (event.type in ("blocker", "handoff") or (event.is_claim and event.branch)):
            event = replace(event, from_branch=project.branch)
        branch = event.branch or (project.branch if event.type == "claim" or event.after else None)
        event = replace(event, branch=branch, expires_at=time, event_id=event.event_id or uuid.uuid4().hex)
        lifetime = Lifetime(_seconds(expires_in), _seconds(project.settings.expires_in))
        scope, hints = self._resolved(event.scope)
        backend = self._registry if event.after else self.backend  # Hooks and `plan` read only the registry.
        posted = await backend.post(replace(event, scope=scope), lifetime)
        posted.warnings += hints
        if project.has_work_items and event.type == "claim":
            posted.warnings += project.warnings_about(event.work_item or "")
        posted.warnings += _warnings_about(posted)
        return posted


def _scope_path(area: Area, typed: tuple[str, ...]) -> str:
    """Writes an area so that `Scope.areas` reads it back as covering at least as much."""
    [read_back] = Scope((area.value,)).areas
    if area.kind == "symbol" and read_back.kind != "symbol":
        return area.file
    if area.kind in ("path", "directory") and read_back.kind != "path":  # The name holds `#` or a brace.
        return re.sub("[#{]", "?", area.value) + ("/" if area.kind == "directory" else "")
    return f"{area.value}/" if f"{area.value}/" in typed else area.value


def _seconds(duration: str | None) -> int | None:
    seconds = int(seconds_in(duration.lower().replace(" ", ""))) if duration else None
    if seconds is not None and not 0 < seconds < _LONGEST_SECONDS:
        raise LedgerError("a duration is a number and m, h or d, such as 90m or 1h30m")
    return seconds


def _warnings_about(posted: Posted) -> list[str]:
    entry, warnings = posted.entry, []
    for each in posted.closed:
        if each.url == entry.picks_up:
            warnings.append(f"picked up the handoff {each.url} by {quoted(each.author)}:")
            warnings += [f"  {quoted(piece)}" for piece in re.findall("(?s).{1,160}", each.note[:2_000])]
        elif each.url in entry.supersedes:
            warnings.append(f"superseded the claim {each.url} by {quoted(each.author)}")
    if entry.is_claim and not (entry.scope or entry.sensitive_areas_dropped):
        warnings.append("the claim has no paths or crates, so it overlaps nothing")
    for area in entry.scope.areas:
        try:
            parse(area)
        except WorkError as error:
            warnings.append(f"{quoted(area.value)} overlaps nothing: {error.message}")
    if entry.claim_released and not any(each.is_claim for each in posted.closed):
        warnings.append("no claim was released; to end someone else's in the registry, supersede it")
    return warnings


def overlap_advice(posted: Posted) -> str | None:
    return next(iter(finding_text.messages(findings(posted.overlaps))), None)
