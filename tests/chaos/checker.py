"""What must hold once the faults are over. It reads the database itself, through no code of the product's."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise

from tests.support import model
from workreg import Area

_PLACED = "ALTER TABLE audit DISABLE TRIGGER USER; "
PLANTED = {
    "an acknowledged write is not there once": _PLACED + "DELETE FROM audit WHERE action = 'item.updated'",
    "a seq went back": "UPDATE items SET seq = 0",
    "an abandoned item revived": "UPDATE items SET status = 'finished' WHERE status = 'abandoned'",
    "the overlaps differ from the model": "UPDATE overlap_sides SET risk = 'none'",
    "an overlap was not opened once": "INSERT INTO audit (org, action, overlap_id, detail)"
    " SELECT org, action, overlap_id, detail FROM audit WHERE action = 'overlap.opened' LIMIT 1",
    "a client's view differs": "UPDATE overlap_sides SET version = version + 1",
}


def violations(db, hosts):
    """`db` is in a transaction with one snapshot."""
    checks = (
        _writes_are_there_once,
        _no_seq_went_back,
        _nothing_revived,
        _overlaps_equal_the_model,
        _each_opened_once,
        _views_agree,
    )
    return [name for name, holds in zip(PLANTED, checks, strict=True) if not holds(db, hosts)]


def _writes_are_there_once(db, hosts):
    entries = db.execute(
        "SELECT action, item_id::text, (detail ->> 'seq')::int FROM audit WHERE action LIKE 'item.%'"
    )
    audited, statuses = Counter(entries), dict(db.execute("SELECT id::text, status FROM items").fetchall())
    actions = {"declare": "item.declared", "update": "item.updated", "finish": "item.finished"}
    return max(audited.values()) == 1 and all(
        audited[actions[each.op], each.item_id, each.seq] == 1
        and each.item_id in statuses
        and (each.op != "finish" or statuses[each.item_id] == "finished")
        for each in hosts.answers
        if each.applied and each.op in actions
    )


def _no_seq_went_back(db, hosts):
    told, audited = defaultdict(list), defaultdict(list)
    for each in hosts.answers:
        told[each.item_id].append(each.seq)
    for item_id, seq in db.execute(
        "SELECT item_id::text, (detail ->> 'seq')::int FROM audit WHERE action LIKE 'item.%' ORDER BY id"
    ):
        audited[item_id].append(seq)
    return all(
        a <= b
        for item_id, last in db.execute("SELECT id::text, seq FROM items")
        for seqs in (told[item_id], audited[item_id])
        for a, b in pairwise([*seqs, last])
    )


def _nothing_revived(db, hosts):
    stored = {item_id for (item_id,) in db.execute("SELECT id::text FROM items WHERE status = 'abandoned'")}
    audited = {
        item_id
        for (item_id,) in db.execute("SELECT item_id::text FROM audit WHERE action = 'item.abandoned'")
    }
    return hosts.abandoned <= stored == audited


def _overlaps_equal_the_model(db, _):
    live, areas = (
        db.execute("SELECT id, repo, root_id FROM items WHERE ended_at IS NULL").fetchall(),
        defaultdict(list),
    )
    for item_id, kind, value in db.execute(
        "SELECT item_id, areas.kind, value FROM areas JOIN items ON id = item_id WHERE ended_at IS NULL"
    ):
        areas[item_id].append(Area(kind, value))
    expected = Counter(
        (*pair, *verdict)
        for (a, repo, root), (b, other_repo, other_root) in combinations(live, 2)
        if root != other_root and (verdict := model.overlap(areas[a], areas[b], repo == other_repo))
        for pair in ((a, b), (b, a))
    )
    return expected == Counter(
        db.execute("SELECT item_id, other_id, level, risk FROM overlap_sides WHERE end_reason IS NULL")
    )


def _each_opened_once(db, _):
    opened = Counter(db.execute("SELECT overlap_id FROM audit WHERE action = 'overlap.opened'"))
    return opened == Counter(db.execute("SELECT DISTINCT id FROM overlap_sides"))


def _views_agree(db, hosts):
    statement = "SELECT id::text, version, level, risk, other_id::text FROM overlap_sides"
    statement += " WHERE item_id = %s AND end_reason IS NULL"
    held = "SELECT kind, value FROM areas WHERE item_id = %s"
    return all(
        work.overlaps is not None
        and {(o.id, o.version, o.level, o.risk, o.other.item_id) for o in work.overlaps}
        == set(db.execute(statement, [work.item.id]))
        and {(area.kind, area.value) for area in work.content.observed_areas}
        == set(db.execute(held, [work.item.id]))
        for work in hosts.works.values()
    )
