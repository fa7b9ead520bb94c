"""Which of a repository's branches CI leaves out, and which it takes for long-lived."""

from workreg_contracts.replies import BranchSettingsReply
from workreg_store.database import Connection, fetch

_READ = "SELECT exclude, long_lived FROM branch_settings WHERE org = %(org)s AND repo = %(repo)s"

_REPLACE = """
INSERT INTO branch_settings (org, repo, exclude, long_lived)
VALUES (%(org)s, %(repo)s, COALESCE(%(exclude)s::text[], '{}'), COALESCE(%(long_lived)s::text[], '{}'))
ON CONFLICT (org, repo) DO UPDATE SET
    exclude = COALESCE(%(exclude)s::text[], branch_settings.exclude),
    long_lived = COALESCE(%(long_lived)s::text[], branch_settings.long_lived)
RETURNING exclude, long_lived
"""


async def read(conn: Connection, org: str, repo: str) -> BranchSettingsReply:
    records = await fetch(conn, _READ, {"org": org, "repo": repo})
    return BranchSettingsReply(*records[0]) if records else BranchSettingsReply([], [])


async def replace(
    conn: Connection, org: str, repo: str, exclude: list[str] | None, long_lived: list[str] | None
) -> BranchSettingsReply:
    """Keeps a list for which it is given `None`."""
    [record] = await fetch(
        conn, _REPLACE, {"org": org, "repo": repo, "exclude": exclude, "long_lived": long_lived}
    )
    return BranchSettingsReply(*record)
