"""The ledger's requests and replies."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, field

from workreg_contracts import limits
from workreg_contracts.ledger.entries import Entry, Purpose, ScopeList
from workreg_contracts.requests import ONE_LINE, Intent, Label, Name, Repo, Request, Url
from workreg_contracts.views import Advisory, ListedItem, Overlap, View

Note = Annotated[str, Meta(pattern=r"^[^\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f]*(?![\s\S])")]
Next = Annotated[str, Meta(max_length=limits.NEXT_CHARS, pattern=ONE_LINE)]
Seconds = Annotated[int, Meta(ge=1, le=limits.LEDGER_DAYS * 86_400)]


class WantedScope(Request, frozen=True):
    """`paths` has files, directories and globs."""

    paths: tuple[str, ...] = ()
    crates: tuple[str, ...] = ()


class Post(Request, frozen=True, kw_only=True):
    """What every event has. `supersedes` names others' claims, by URL or item id, and closes them.

    `fromBranch` is the branch on which its author works, which is not told its own note.
    """

    repo: Repo
    context_id: Name
    idempotency_key: Name
    agent: Name
    work_item: Label | None = None
    branch: Label | None = None
    from_branch: Label | None = None
    pr: Url | None = None
    note: Note = ""
    supersedes: Annotated[tuple[Url, ...], Meta(max_length=limits.SUPERSEDED)] = ()
    superseded_because: Intent | None = None


class Claiming(Post, frozen=True, kw_only=True):
    """`expiresAt` outranks `expiresInSeconds`, and that the default for the `purpose`.

    `editSeconds` replaces the default of a claim for editing, which may inherit that purpose.
    """

    scope: WantedScope = WantedScope()
    next: Next | None = None
    purpose: Purpose | None = None
    expires_at: Annotated[datetime, Meta(tz=True)] | None = None
    expires_in_seconds: Seconds | None = None
    edit_seconds: Seconds | None = None


class Claim(Claiming, frozen=True, kw_only=True):
    """Claims a scope for a fixed time, and picks up the context's handoff if there is one."""

    intent: Intent


class ScopeUpdate(Claiming, frozen=True, kw_only=True):
    """Replaces the caller's claim, even an expired one. All that it leaves out stays, but the expiry.

    An empty list of `scope` counts as left out. `clear` names the lists that are not to stay.
    """

    intent: Intent | None = None
    clear: tuple[ScopeList, ...] = ()
    replaces_comment: Url | None = None


class Release(Post, frozen=True, kw_only=True):
    """Ends the caller's claims in the context, and the one that `releasedComment` names."""

    released_comment: Url | None = None


class MergeSummary(Release, frozen=True, kw_only=True):
    """Records a merge, and releases as `release` does."""


class Handoff(Post, frozen=True, kw_only=True):
    """Leaves the work for the next claim on the context, which then ends the caller's."""


class Blocker(Post, frozen=True, kw_only=True):
    """Says what holds the context up. It stands until the next claim, update or release there.

    With `after`, it records an order: `branch` lands after that branch. Its context is then the pair's own.
    """

    after: Label | None = None


class ReviewSummary(Post, frozen=True, kw_only=True):
    """Records a review that someone may act on."""


class ActiveClaims(Request, frozen=True):
    """Reads what stands in the ledger, and the live work. With a scope, only what overlaps it."""

    repo: Repo | None = None
    scope: WantedScope = WantedScope()


class PostReply(View, frozen=True):
    """`closed` is what the event ended, replaced or picked up. `overlaps` are a claim's strongest."""

    entry: Entry
    applied: bool
    closed: list[Entry]
    overlaps: list[Overlap]
    truncated: bool = False


class ActiveClaimsReply(View, frozen=True):
    """Oldest first. `overlaps` is as from `check`, and so also tells of work that the caller may not see."""

    claims: list[Entry]
    handoffs: list[Entry]
    blockers: list[Entry]
    work: list[ListedItem]
    overlaps: list[Advisory]
    truncated: bool = False
    sequences: list[Entry] = field(default_factory=list)
