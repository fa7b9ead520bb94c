"""Every operation, with its request and its reply."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from workreg_contracts import board, replies, reports, requests
from workreg_contracts.ledger import messages as ledger
from workreg_contracts.ledger.entries import EventType
from workreg_contracts.views import View

RequestT = TypeVar("RequestT", bound=requests.Request)
ReplyT = TypeVar("ReplyT", bound=View)


@dataclass(frozen=True, eq=False)
class Operation(Generic[RequestT, ReplyT]):
    """`later_fields` are the request's fields, by their JSON names, that an older registry would refuse."""

    name: str
    request: type[RequestT]
    reply: type[ReplyT]
    later_fields: tuple[str, ...] = ()


_OF_THE_WORK = ("names", "target", "builtOn")

CHECK = Operation(
    "check", requests.Check, replies.CheckReply, later_fields=("minRisk", "branch", *_OF_THE_WORK)
)
DECLARE = Operation("declare", requests.Declare, replies.WriteReply, later_fields=_OF_THE_WORK)
HEARTBEAT = Operation("heartbeat", requests.Heartbeat, replies.HeartbeatReply)
UPDATE = Operation("update", requests.Update, replies.WriteReply, later_fields=_OF_THE_WORK)
FINISH = Operation("finish", requests.Finish, replies.WriteReply, later_fields=("outcome",))
GET = Operation("get", requests.Get, replies.GetReply)
LIST = Operation("list", requests.List, replies.ListReply)
OVERLAPS = Operation("overlaps", requests.Overlaps, replies.OverlapsReply)
REPOS = Operation("repos", requests.Repos, replies.ReposReply)
REPO_OVERLAPS = Operation(
    "repo_overlaps", requests.RepoOverlaps, replies.RepoOverlapsReply, later_fields=("cursor", "limit")
)
BOARD = Operation("board", board.Board, board.BoardReply)
OVERLAP = Operation("overlap", requests.GetOverlap, replies.OverlapReply)
OVERLAP_EVENTS = Operation("overlap_events", requests.OverlapEvents, replies.OverlapEventsReply)
ACK = Operation("ack", requests.Ack, replies.AckReply, later_fields=("seenRisk", "seenCount"))
WATCH = Operation("watch", requests.Watch, replies.WatchReply)
GATE = Operation("gate", requests.Gate, replies.GateReply)
AUDIT = Operation(
    "audit", requests.Audit, replies.AuditReply, later_fields=("since", "until", "repo", "action")
)
REPORT = Operation("report", reports.Report, reports.ReportReply)
VERDICTS = Operation("verdicts", reports.Verdicts, reports.VerdictsReply)
WHOAMI = Operation("whoami", requests.Whoami, replies.WhoamiReply)
HEALTH = Operation("health", requests.Health, replies.HealthReply)
INDEX_CHUNK = Operation("index_chunk", requests.IndexChunk, replies.IndexChunkReply)
INDEX_COMMIT = Operation("index_commit", requests.IndexCommit, replies.IndexCommitReply)
BRANCH_SETTINGS = Operation("branch_settings", requests.BranchSettings, replies.BranchSettingsReply)
ACTIVE_CLAIMS = Operation("active_claims", ledger.ActiveClaims, ledger.ActiveClaimsReply)
CLAIM = Operation("claim", ledger.Claim, ledger.PostReply)
SCOPE_UPDATE = Operation("scope_update", ledger.ScopeUpdate, ledger.PostReply, later_fields=("clear",))
RELEASE = Operation("release", ledger.Release, ledger.PostReply)
HANDOFF = Operation("handoff", ledger.Handoff, ledger.PostReply)
BLOCKER = Operation("blocker", ledger.Blocker, ledger.PostReply)
REVIEW_SUMMARY = Operation("review_summary", ledger.ReviewSummary, ledger.PostReply)
MERGE_SUMMARY = Operation("merge_summary", ledger.MergeSummary, ledger.PostReply)

POSTING: dict[EventType, Operation[Any, ledger.PostReply]] = {
    "claim": CLAIM,
    "scope-update": SCOPE_UPDATE,
    "release": RELEASE,
    "handoff": HANDOFF,
    "blocker": BLOCKER,
    "review-summary": REVIEW_SUMMARY,
    "merge-summary": MERGE_SUMMARY,
}

ALL: tuple[Operation[Any, Any], ...] = tuple(op for op in globals().values() if isinstance(op, Operation))

ROLLED_UP_AREAS = "areas.rolledUp"
AREA_DIGESTS = "areas.digests"  # This also stands for `anchors`, `result`, `change` and `fileKind`.
FEATURES = (
    *(op.name for op in ALL),
    ROLLED_UP_AREAS,
    AREA_DIGESTS,
    *(f"{op.name}.{field}" for op in ALL for field in op.later_fields),
)
"""What `whoami` lists, so that a client can leave out what an older registry lacks."""
