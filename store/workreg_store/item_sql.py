"""Fragments that the statements on items share."""

from workreg_rules.model import ItemBrief, ItemRow

_DERIVED = {
    "declared_count": "cardinality(i.declared_order)",
    "observed_count": "cardinality(i.observed_order)",
    "expired": "(i.ended_at IS NULL AND i.expires_at <= clock_timestamp())",
}

# An ItemRow and an ItemBrief, from a table named `i`.
COLUMNS = ", ".join(_DERIVED.get(name, f"i.{name}") for name in ItemRow.__struct_fields__)
BRIEF = ", ".join(_DERIVED.get(name, f"i.{name}") for name in ItemBrief.__struct_fields__)

# Takes the fields of an `items.Sight`.
IN_SIGHT = """(owner = %(owner)s OR declared_by = %(principal)s OR (
    (%(only_owners)s::text[] IS NULL OR owner = ANY(%(only_owners)s))
    AND (%(only_repos)s::text[] IS NULL OR repo = ANY(%(only_repos)s))
    AND repo <> ALL(%(hidden_repos)s::text[])))"""

# For counts, which name no item and so show none as abandoned.
SEEMS_LIVE = "ended_at IS NULL AND expires_at > now()"


def named(org: str, principal: str, uuid: str, ref: str) -> str:
    """The id of the item that a caller means: by its id, else by the caller's own idempotency key."""
    return f"""COALESCE(
        (SELECT id FROM items WHERE id = {uuid} AND org || '' = {org}),
        (SELECT id FROM items WHERE org = {org} AND declared_by = {principal} AND idempotency_key = {ref})
    )"""


def lifetime(status: str) -> str:
    """How long a renewal lasts for the item `i`."""
    return f"""make_interval(secs => CASE WHEN {status} = 'paused' OR i.kind = 'branch'
        THEN %(paused_ttl)s::float8 ELSE %(ttl)s::float8 END)"""


# Follows a CTE named `changed`: writes the audit entry, the event and the request for a
# recomputation in the statement that makes the change.
RECORD_CHANGE = """
audited AS (
    INSERT INTO audit (org, action, actor, repo, item_id, detail)
    SELECT org, 'item.' || %(event)s, %(actor)s, repo, id, jsonb_build_object(
        'owner', owner, 'kind', kind, 'status', status, 'seq', seq, 'parentId', parent_id,
        'declaredAreaCount', cardinality(declared_order),
        'observedAreaCount', cardinality(observed_order),
        'sensitiveAreasDropped', declared_sensitive + observed_sensitive)
    FROM changed
), announced AS (
    INSERT INTO outbox (org, type, item_id, lane, trace)
    SELECT org, type, id, hashtext(repo), %(trace)s
    FROM changed, unnest(ARRAY['work.item.' || %(event)s, 'recompute']) AS type
    WHERE %(announce)s
), queued AS (
    INSERT INTO recomputes (org, item_id, trace) SELECT org, id, %(trace)s FROM changed WHERE %(announce)s
)"""

# Follows a CTE named `changed` of one item.
INSERT_AREAS = """
added AS (
    INSERT INTO areas (item_id, source, slot, org, scope, shape, kind, value, hash, spot, base, lines)
    SELECT c.id, a.source, a.slot, c.org, CASE a.shape WHEN 'service' THEN '' ELSE c.repo END,
           a.shape, a.kind, a.value, decode(a.hash, 'base64'), decode(a.index_key, 'base64'), a.base, a.lines
    FROM changed c, json_to_recordset(%(added)s::json)
        AS a(source text, slot smallint, shape text, kind text, value text, hash text, index_key text,
             base text, lines text)
)"""
