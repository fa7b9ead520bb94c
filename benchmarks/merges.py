"""Replays a repository's merges through `workreg areas` and a running registry, against `git merge-tree`.

    python benchmarks/merges.py REPOSITORY [--limit 300] [--concurrent 100] [--pairs FILE] [--contested]

It needs git 2.38 or later. A warning counts from medium risk up. A FILE has gzipped lines of JSON, each with
the commit `base`, the sides `a` and `b` with their `sha`, and a list of `conflicts`.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import msgspec
from click.testing import CliRunner
from history import History, Pair, mined
from scoring import ORGANISATION, Contest, played, score

from workreg import Area, GitError, WorkError
from workreg.cli import workreg
from workreg_contracts import limits
from workreg_contracts.areas import file_of
from workreg_workers.dev.throwaway import throwaway
from workreg_workers.failure import Failure


def areas(base: str, head: str, options: Sequence[str] = ("--lines",)) -> list[Area]:
    """The command itself, without a new interpreter each time."""
    done = CliRunner().invoke(
        workreg, ["areas", "--base", base, "--head", head, "--json", *options], catch_exceptions=False
    )
    if done.exit_code:
        raise Failure(done.stderr)
    return msgspec.json.decode(done.stdout, type=list[Area])


def against_the_target(pair: Pair) -> Contest:
    return Contest(pair.conflicts, [areas(pair.target, head) for head in pair.heads])


def against_own_forks(pair: Pair) -> Contest:
    return Contest(pair.conflicts, list(map(areas, pair.forks, pair.heads)))


def as_paths(contest: Contest) -> Contest:
    def whole(area: Area) -> Area:
        return Area("path" if area.kind == "symbol" else area.kind, file_of(area.kind, area.value))

    return Contest(contest.conflicts, [sorted(set(map(whole, side))) for side in contest.sides])


def as_symbols(pair: Pair, contest: Contest) -> Contest:
    """A side that is near the limit of a list may have given up symbols for its lines, and is read again."""
    sides = [
        areas(pair.target, head, options=())
        if len(msgspec.json.encode(side)) > limits.AREA_LIST_BYTES // 2
        else [area.without_lines for area in side]
        for head, side in zip(pair.heads, contest.sides, strict=True)
    ]
    return Contest(contest.conflicts, sides)


def note_mistake(way: str, pair: Pair) -> None:
    """Symbols cannot tell lines apart, so only their misses are noted."""
    if pair.conflicts or way != "symbols":
        mistake = "missed" if pair.conflicts else "false warning"
        print(f"{way}: {mistake}:", *(commit[:10] for commit in (pair.target, *pair.heads)), file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--limit", type=int, default=300, help="how many merges, the newest first")
    parser.add_argument("--concurrent", type=int, default=100, help="how many pairs whose bases differ")
    parser.add_argument("--pairs", type=Path, metavar="FILE", help="pairs to take in place of the merges")
    parser.add_argument("--contested", action="store_true", help="only merges that share a file or conflict")
    arguments = parser.parse_args()
    history = History(arguments.repository)
    candidates = mined(arguments.pairs) if arguments.pairs else history.merges()
    wanted = filter(history.is_contested, candidates) if arguments.contested else candidates
    chosen = list(islice(wanted, arguments.limit))
    with ProcessPoolExecutor(initializer=os.chdir, initargs=[arguments.repository]) as pool:
        merges = list(pool.map(against_the_target, chosen))
        pairs = list(islice(history.concurrent_branches(), arguments.concurrent))
        restated, as_forked = (list(pool.map(way, pairs)) for way in (against_the_target, against_own_forks))
        symbols = list(pool.map(as_symbols, chosen, merges)), list(pool.map(as_symbols, pairs, restated))

    with tempfile.NamedTemporaryFile("w", suffix=".toml") as organisation:
        print(
            ORGANISATION.read_text(),
            '[policy]\nwork_registry_line_ranges = "on"',
            file=organisation,
            flush=True,
        )
        with throwaway(Path(organisation.name), WORKREG_RATE_LIMIT="0") as registry:
            for title, commits, contests, more in (
                ("merges", chosen, merges, {"symbols": symbols[0], "lines": merges}),
                (
                    "pairs that share a file but not a base",
                    pairs,
                    restated,
                    {"symbols": symbols[1], "lines": restated, "as forked": as_forked},
                ),
            ):
                print(
                    f"{len(contests)} {title}, of which {sum(each.conflicts for each in contests)} conflict"
                )
                ways = {"paths": list(map(as_paths, contests))}
                for name, sent in (ways | more).items() if contests else ():
                    outcomes = played(registry, sent)
                    print(score(name, outcomes), flush=True)
                    for pair, outcome in zip(commits, outcomes, strict=True):
                        if outcome and name != "paths" and outcome.warned != outcome.conflicts:
                            note_mistake(name, pair)


if __name__ == "__main__":
    try:
        main()
    except (Failure, GitError, WorkError) as error:
        sys.exit(f"merges: {error}")
