import textwrap
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.conftest import ROOT
from workreg_contracts.ledger.entries import EVENT_TYPES, LedgerEvent, Scope
from workreg_contracts.ledger.envelope import UnreadableEnvelope, parse, read_time, render

WRITTEN = (ROOT / "tests/cases/envelope.md").read_text().rstrip()
SCOPE = WRITTEN[WRITTEN.index("scope:") : WRITTEN.index("-->")]
SIX = datetime(2026, 6, 11, 18, tzinfo=UTC)
EVENT = LedgerEvent(
    type="claim",
    agent="codex",
    repo="acme/api",
    context_id="story-login",
    work_item="story-login",
    branch="feature/login",
    pr="#42",
    intent="Rework the login flow.",
    next="Add tests, then wire it in.",
    expires_at=SIX,
    scope=Scope(("crates/login/**", "README.md"), ("login",)),
    note="Taking login next.",
)


def test_the_form_that_existing_threads_have():
    assert render(EVENT) == WRITTEN
    assert parse(WRITTEN) == EVENT


@pytest.mark.parametrize(
    "comment",
    [
        WRITTEN.replace("\n", "\r\n"),
        "\ufeff\n\n" + WRITTEN,
        textwrap.indent(WRITTEN, "    "),
        WRITTEN.replace("    ", "\t\t").replace("  ", "\t"),
        WRITTEN.replace("    - ", "  - "),
        WRITTEN.replace("\n    ", "\n").replace("\n  ", "\n"),
        WRITTEN.replace('"', "'"),
        WRITTEN.replace('"', ""),
        WRITTEN.replace(": ", " :   ").replace("\n", "  \n"),
        WRITTEN.replace("type: claim", "# What it is.\nType: Claim # a comment\n"),
        WRITTEN.replace('flow."', 'flow."  # why').replace("scope:", "scope: # where"),
        WRITTEN.replace("context_id", "context-id").replace("<!-- agent", "<!--agent"),
        WRITTEN.replace("-->\n", "-->"),
        WRITTEN.replace("login\n-->", "login -->"),
        WRITTEN.replace(
            SCOPE, "scope:\n  paths: [crates/login/**, 'README.md'] # two\n  crates: [ \"login\" ]\n"
        ),
        WRITTEN.replace(
            SCOPE, "scope:\n  paths: [\n    crates/login/**,\n    README.md,\n  ]\n  crates: login\n"
        ),
        WRITTEN.replace(SCOPE, "scope: {paths: [crates/login/**, README.md], crates: [login]}\n"),
        WRITTEN.replace(SCOPE, "scope: {\n  paths: [crates/login/**, README.md],\n  crates: [login]\n}\n"),
        WRITTEN.replace(SCOPE, 'scope: {"paths": ["crates/login/**", "README.md"], "crates": ["login"]}\n'),
        WRITTEN.replace(SCOPE, "scope:\n- crates/login/**\n- README.md\nmodules:\n- login\n"),
        WRITTEN.replace('"Rework the login flow."', ">\n  Rework the\n  login flow."),
        WRITTEN.replace('"Rework the login flow."', "Rework the\n  login flow."),
        WRITTEN.replace("scope:", "findings:\n  - type: bug\n    agent: other\ncategory: null\nscope:"),
        WRITTEN.replace(
            SCOPE, "scope:\n  - paths: [crates/login/**, README.md]\n  - crates:\n    - login #it\n"
        ),
        WRITTEN.replace(SCOPE, "paths: crates/login/**, README.md\ncrates:\n    [login]\n"),
        WRITTEN.replace('"Rework the login flow."', ">- # folded\n  Rework the login flow."),
        f"As agreed:\n\n{WRITTEN}",
        f"```\n{WRITTEN.replace('codex', 'other')}\n```\n{WRITTEN}",
    ],
)
def test_it_reads_what_people_and_models_write(comment):
    assert parse(comment) == EVENT


def test_quoted_text_may_go_on_to_the_next_line():
    assert (
        parse(WRITTEN.replace("Rework the login", "Do this,\n  then: that")).intent
        == "Do this, then: that flow."
    )


def test_globs_keep_their_braces_and_brackets_in_a_flow_list():
    found = parse(WRITTEN.replace(SCOPE, "paths: [src/*.{ts,tsx}, app/[id]/page.ts, **/a b.py, 'x, # y']\n"))

    assert found.scope.paths == ("src/*.{ts,tsx}", "app/[id]/page.ts", "**/a b.py", "x, # y")


@pytest.mark.parametrize(
    "text",
    [
        *("2026-06-11T18:00:00Z", "2026-06-11 18:00", "2026-06-11t18:00:00.000z", "2026/6/11 18:00 UTC"),
        *("2026-06-11T20:00:00+02:00", "2026-06-11 13:00:00 -0500", "2026-06-11 23:30 +05:30"),
    ],
)
def test_times(text):
    assert read_time(text) == SIX


@pytest.mark.parametrize("text", ["", "tomorrow", "06/11/2026", "2026-13-01", "0001-01-01T00:00:00+10:00"])
def test_an_expiry_that_is_no_time_is_left_to_the_default(text):
    assert parse(WRITTEN.replace("2026-06-11T18:00:00Z", text)) == replace(EVENT, expires_at=None)


@pytest.mark.parametrize(
    "comment",
    [
        "Thanks!",
        textwrap.indent(WRITTEN, "> "),
        f"```markdown\n{WRITTEN}\n```",
        f"Like so:\n\n~~~\n{WRITTEN}",
        f"Like so:\n\n{textwrap.indent(WRITTEN, '    ')}",
        "Write `<!-- agent-coordination` first.",
    ],
)
def test_an_envelope_in_a_quote_or_in_code_is_no_event(comment):
    assert parse(comment) is None


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("agent: codex\n", "", "lacks agent"),
        ("context_id: story-login", "context_id:", "lacks context_id"),
        ("/v1", "/v2", "schema"),
        ("type: claim", "type: chat", "type is none of"),
        ("-->", "", "no closing"),
        ("agent: codex", "who knows", "line 4"),
    ],
)
def test_an_envelope_that_cannot_be_read_names_the_cause(old, new, cause):
    with pytest.raises(UnreadableEnvelope, match=cause):
        parse(WRITTEN.replace(old, new))


PIECES = [
    "-->",
    "--!>",
    "<!--",
    '"',
    "'",
    "\\",
    "\n",
    "\r",
    " ",
    "#",
    ": ",
    "- ",
    "[",
    "|",
    "null",
    "\u00e9",
    "\u2028",
]
TEXTS = (
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=5).map("".join).filter(bool)
)


@settings(max_examples=300)
@given(st.sampled_from(EVENT_TYPES), TEXTS, TEXTS, st.lists(TEXTS, max_size=3).map(tuple), TEXTS)
def test_any_text_survives_a_round_trip(event_type, name, intent, paths, note):
    event = LedgerEvent(
        type=event_type,
        agent=name,
        context_id=name,
        pr=intent,
        intent=intent,
        scope=Scope(paths, paths),
        supersedes=paths,
        note=note.replace("\r", "").strip(),
    )

    assert parse(render(event)) == event
    assert render(replace(event, note="")).count("-->") == 1
