"""Fuzzes one of our parsers with atheris. Each may refuse its input, but only with its own error.

python -m tests.fuzz paths|globs|repos|envelopes|readers -max_total_time=60
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["workreg", "workreg_contracts"]):
    from workreg.checkout.git.diffs import Hunk
    from workreg.checkout.symbols import formats, isolation, languages
    from workreg_contracts import areas
    from workreg_contracts.errors import WorkError
    from workreg_contracts.ledger import envelope
    from workreg_contracts.paths import repos
    from workreg_contracts.privacy import sensitive

    FILES = [files.split()[0].replace("*", "a") for files in languages.FILES.values()]

SENSITIVE = sensitive.SensitivePaths()
HEAD = "<!-- agent-coordination\nschema: agent-coordination/v1\ntype: claim\nagent: a\ncontext_id: c\n"
KEYS = (
    "",
    "intent: ",
    "scope: ",
    "paths:\n - ",
    "paths: [",
    "expires_at: ",
    "expires_at: 2030-01-01 ",
    "next: |\n ",
)


def paths(text):
    for kind in ("path", "directory", "symbol", "service"):
        SENSITIVE.secret_in(areas.Area(kind, text))
        with suppress(WorkError):
            meaning = areas.parse(areas.Area(kind, text), observed=True)
            assert not {"", ".", ".."} & set(meaning.place)


def globs(text):
    SENSITIVE.secret_in(areas.Area("glob", text))
    with suppress(WorkError):
        left, right = (areas.parse(areas.Area("glob", half)).patterns[0] for half in text.partition("|")[::2])
        assert left.intersects(left)
        assert left.intersects(right) == right.intersects(left)


def repository_names(text):
    for prefix in ("", "https://", "git@github.com:", "https://dev.azure.com/", "https://a.example/"):
        try:
            name = repos.canonical_repo(prefix + text)
        except WorkError:
            continue
        assert repos.canonical_repo(name) == name, (prefix + text, name)


def envelopes(text):
    for comment in (text + HEAD + "-->", *(f"{HEAD}{key}{text}\n-->" for key in KEYS)):
        with suppress(envelope.UnreadableEnvelope):
            if event := envelope.parse(comment):
                written = envelope.render(event)
                assert envelope.render(envelope.parse(written)) == written


def readers(text):
    """The first three characters choose the kind of file and the changed lines. `~` starts the new text.

    A grammar may crash or run out of time in its child process, but our own code may not raise.
    """
    kind, first, count = map(ord, text[:3].ljust(3))
    content, _, added = text[3:].encode().partition(b"~")
    lines = len(formats.lines_of(content))
    start = first % (lines + 1)
    hunk = Hunk(start, min(lines, start + count % 4), formats.lines_of(added))
    arguments = FILES[kind % len(FILES)], content, [hunk]
    try:
        in_child = isolation.isolated(len(text), languages.touched_in, *arguments)
    except isolation.Aborted as aborted:
        if aborted.status < 0:
            return
        in_child = None
    assert languages.touched_in(*arguments) == in_child


if __name__ == "__main__":
    name = sys.argv.pop(1)
    target = repository_names if name == "repos" else globals()[name]
    atheris.Setup(sys.argv, lambda data: target(data.decode(errors="ignore")))
    atheris.Fuzz()
