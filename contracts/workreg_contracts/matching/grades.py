"""What a match of two areas is, and how matches are ordered."""

from msgspec import Struct

from workreg_contracts.matching.hashing import HashedArea
from workreg_contracts.views import LEVEL_RANK, RISK_RANK, Level, Risk


class Grade(Struct, frozen=True):
    """A level and a risk, with their reason. `strength` orders grades by risk, and then by level.

    `capped_by` names the organisation's rule that has lowered the risk.
    """

    level: Level
    risk: Risk
    strength: int
    reason: str = ""
    capped_by: str | None = None

    @classmethod
    def of(cls, level: Level, risk: Risk, reason: str = "", capped_by: str | None = None) -> "Grade":
        return cls(level, risk, RISK_RANK[risk] * len(LEVEL_RANK) + LEVEL_RANK[level], reason, capped_by)


class Match(Struct, frozen=True, gc=False):
    """`place` is the hashed path of the shared file or directory, or the hash of the service or secret."""

    grade: Grade
    place: bytes
    mine: HashedArea
    theirs: HashedArea
