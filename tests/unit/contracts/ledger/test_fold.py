from datetime import UTC, datetime, timedelta

from tests.support.refusals import refused
from workreg_contracts.ledger.entries import Entry, Scope
from workreg_contracts.ledger.fold import Ledger
from workreg_contracts.matching import overlapping

START = datetime(2026, 1, 1, tzinfo=UTC)


def hours(count):
    return START + timedelta(hours=count)


def url(number):
    return f"https://github.com/acme/api/discussions/1#discussioncomment-{number}"


def entry(number, event_type, context="a", at=0, author="alice", agent="codex", **fields):
    return Entry(
        type=event_type,
        agent=agent,
        context_id=context,
        url=url(number),
        created_at=hours(at),
        author=author,
        **fields,
    )


def standing(*entries, at=1, **options):
    ledger = Ledger(**options)
    for each in entries:
        ledger.apply(each)
    return [int(each.url.rpartition("-")[2]) for each in ledger.standing(hours(at))]


def test_a_claim_lasts_four_hours_or_a_day_for_review_and_merge_or_as_it_says():
    claims = [entry(1, "claim"), entry(2, "claim", purpose="review"), entry(3, "claim", purpose="merge")]
    claims.append(entry(4, "claim", expires_at=hours(30)))

    assert [standing(*claims, at=at) for at in (3.9, 4, 24, 30)] == [[1, 2, 3, 4], [2, 3, 4], [4], []]


def test_a_release_ends_the_claim_that_it_names_and_the_earlier_ones_of_its_context():
    claims = [
        entry(1, "claim"),
        entry(2, "claim", author="bob"),
        entry(3, "claim", "b"),
        entry(4, "claim", "c"),
    ]

    for event_type in ("release", "merge-summary"):
        release = entry(5, event_type, released_comment=url(3))
        assert standing(*claims, release, entry(6, "claim")) == [4, 6]
        assert standing(*claims, release, owners_only=True) == [2, 4]
    assert standing(*claims, entry(5, "release", supersedes=("2",)), owners_only=True) == [3, 4]
    assert standing(*claims, entry(5, "review-summary")) == [1, 2, 3, 4]


def test_a_scope_update_replaces_a_claim_even_an_expired_one_and_keeps_what_it_leaves_out():
    claim = entry(1, "claim", intent="login", scope=Scope(("a",)))
    others = [entry(2, "claim", at=5, agent="claude"), entry(3, "claim", at=5, author="bob")]
    update = entry(4, "scope-update", at=5, scope=Scope(("b",)))

    *_, updated = Ledger.of([claim, *others, update]).standing(hours(6))

    assert standing(claim, *others, update, at=6) == [2, 3, 4]
    assert (updated.intent, updated.scope, updated.expires_at) == ("login", Scope(("b",)), hours(9))
    assert standing(claim, update, entry(5, "release", "other", released_comment=url(1)), at=6) == []


def test_the_next_claim_picks_up_a_handoff_and_says_which_expired_claims_it_supersedes():
    ledger = Ledger.of([entry(1, "claim", author="dave"), entry(2, "claim", at=4), entry(3, "handoff", at=5)])
    ledger.apply(entry(4, "blocker", at=5))
    assert len(ledger.standing(hours(6))) == 3

    claim = ledger.prepare(entry(5, "claim", at=6, author="bob"))

    assert (claim.picks_up, claim.supersedes, claim.superseded_because) == (url(3), (url(1),), "expired")
    assert {each.url for each in ledger.apply(claim).closed} == set(map(url, (1, 2, 3, 4)))


def test_taking_over_has_to_be_said():
    ledger = Ledger([entry(1, "claim", expires_at=hours(4))], owners_only=True)

    with refused(403, "forbidden", "supersede"):
        ledger.prepare(entry(2, "release", author="bob", released_comment=url(1)))
    with refused(404, "not_found", "no claim"):
        ledger.prepare(entry(2, "scope-update", author="bob"))
    with refused(404, "not_found", "supersedes"):
        ledger.prepare(entry(2, "claim", author="bob", supersedes=(url(9),)))
    assert (
        ledger.prepare(entry(2, "claim", author="bob", supersedes=(url(1),))).superseded_because
        == "user direction"
    )


def test_where_scopes_meet():
    theirs = Scope(("crates/parser/**", "Docs", "a.{c,h}", "/not/valid"), ("my_crate",))

    def meets(*paths, crates=()):
        return [other.value for _, other in overlapping(Scope(paths, crates).areas, theirs.areas)]

    assert meets("crates/parser/src/lib.rs") == meets("crates/parser/*.rs") == ["crates/parser/**"]
    assert meets("docs/x.md", "a.h", crates=("My-Crate",)) == ["Docs", "a.{c,h}", "my_crate"]
    assert meets("crates/lexer/x.rs", "my_crate", "a.o", crates=("docs",)) == []
    assert meets("crates/parser/x/") == ["crates/parser/**", "a.{c,h}"]
