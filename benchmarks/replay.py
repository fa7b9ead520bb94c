"""Plays real pairs of concurrent changes through a running registry, and scores its warnings.

    python benchmarks/replay.py FILE...

A file has one JSON object a line, and may be gzipped: `conflicts` lists the paths on which git's
merge failed, and the sides `a` and `b` each have `paths` and, optionally, `symbols` by path.
It exits with 1 unless the warnings on paths alone equal a plain set intersection.
"""

import argparse
import gzip
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec
from scoring import ORGANISATION, Contest, played, score

from workreg import Area, WorkError
from workreg_workers.dev.throwaway import throwaway
from workreg_workers.failure import Failure


class Side(msgspec.Struct):
    paths: list[str]
    symbols: dict[str, list[str]] = {}


class Pair(msgspec.Struct):
    conflicts: list[str]
    a: Side
    b: Side


def by_path(side: Side) -> list[Area]:
    return [Area("path", path) for path in side.paths]


def by_symbol(side: Side) -> list[Area]:
    return [
        area
        for path in side.paths
        for area in [Area("symbol", f"{path}#{name}") for name in side.symbols.get(path, ())]
        or [Area("path", path)]
    ]


def read(file: Path) -> Iterator[Pair]:
    try:
        with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line := line.decode("utf-8-sig").strip():
                        yield msgspec.json.decode(line, type=Pair)
                except ValueError as error:
                    raise Failure(f"{file}, line {number}: {error}") from None
    except (OSError, EOFError) as error:
        raise Failure(f"{file} cannot be read: {error}") from None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--limit", type=int, help="pairs from each file")
    arguments = parser.parse_args()
    pairs = [pair for file in arguments.files for pair in islice(read(file), arguments.limit)]
    print(f"{len(pairs)} pairs, of which {sum(bool(pair.conflicts) for pair in pairs)} conflict")
    scored = {}
    with throwaway(ORGANISATION, WORKREG_RATE_LIMIT="0") as registry:
        for name, areas in (("paths", by_path), ("symbols", by_symbol)):
            outcomes = played(registry, (Contest(bool(p.conflicts), (areas(p.a), areas(p.b))) for p in pairs))
            scored[name] = [outcome for outcome in outcomes if outcome]
            print(score(name, outcomes), flush=True)
    differing = sum(outcome.warned != outcome.shared for outcome in scored["paths"])
    print(f"{sum(outcome.dropped for outcome in scored['paths'])} sensitive paths were dropped")
    print(f"{differing} pairs differ from a set intersection of the other paths")
    return 1 if differing else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, WorkError) as error:
        sys.exit(f"replay: {error}")
