"""How often a modified file goes as a whole path, and how many of git's conflicts its symbols foresee.

    python benchmarks/languages.py REPOSITORY... [--commits 200] [--merges 300]

The first figure is from the newest commits that are not merges. The second is from the files that both sides
of a merge modified, with `git merge-tree` as the judge. It needs git 2.38 or later, and writes nothing there.
"""

import argparse
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from workreg.git.command import git, records
from workreg.symbols.formats import format_of
from workreg.symbols.reader import AreaReader, Span
from workreg_contracts.areas import Area, file_of
from workreg_contracts.views import HostPolicy

# A commit that touches more files than this is mechanical, and would outweigh all the others.
LARGEST_COMMIT = 100


def extension(file: str) -> str:
    return Path(file).suffix.lower() or Path(file).name


def modified(folder: Path, old: str, new: str) -> list[str]:
    return records(git(folder, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", old, new))


def areas(folder: Path, old: str, new: str, files: list[str]) -> dict[str, set[Area]]:
    found = defaultdict(set)
    for area in AreaReader(folder).areas(files, Span(old, new), HostPolicy()):
        found[file_of(area.kind, area.value)].add(area)
    return found


def is_whole(found: set[Area]) -> bool:
    return all(area.kind == "path" for area in found)


def changes(folder: Path, limit: int) -> Iterator[tuple[str, bool]]:
    """Yields each text file that a commit modified, and whether it went as a whole path."""
    listing = git(folder, "rev-list", "--no-merges", "--min-parents=1", "--parents", f"-{limit}", "HEAD")
    for new, old in map(str.split, listing.splitlines()):
        counts = records(
            git(folder, "diff-tree", "-r", "-z", "--numstat", "--diff-filter=M", old, new, may_fail=True)
        )
        files = [each.split("\t", 2)[2] for each in counts if not each.startswith(("-", "0\t0\t"))]
        if len(files) <= LARGEST_COMMIT:
            found = areas(folder, old, new, files)
            yield from ((file, is_whole(found[file])) for file in files)


def conflicts(folder: Path, left: str, right: str) -> list[str] | None:
    """Returns the files in conflict, or nothing if git cannot tell."""
    objects = git(folder, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [
                "git",
                "-C",
                folder,
                "merge-tree",
                "--write-tree",
                "--name-only",
                "--no-messages",
                "-z",
                left,
                right,
            ],
            env=os.environ | {"GIT_OBJECT_DIRECTORY": scratch, "GIT_ALTERNATE_OBJECT_DIRECTORIES": objects},
            capture_output=True,
        )
    return records(os.fsdecode(done.stdout))[1:] if done.returncode in (0, 1) else None


def meetings(folder: Path, limit: int) -> Iterator[tuple[str, bool, bool, bool]]:
    """Yields each file that both sides modified, and whether it conflicts, is warned of, and is whole."""
    listing = git(folder, "rev-list", "--min-parents=2", "--max-parents=2", "--parents", f"-{limit}", "HEAD")
    for _, *heads in map(str.split, listing.splitlines()):
        bases = git(folder, "merge-base", "--all", *heads, may_fail=True).split()
        if len(bases) != 1 or bases[0] in heads:
            continue
        shared = set(modified(folder, bases[0], heads[0])).intersection(modified(folder, bases[0], heads[1]))
        files = sorted(filter(format_of, shared))
        if files and (in_conflict := conflicts(folder, *heads)) is not None:
            left, right = (areas(folder, bases[0], head, files) for head in heads)
            for file in files:
                whole = is_whole(left[file]) or is_whole(right[file])
                yield file, file in in_conflict, whole or bool(left[file] & right[file]), whole


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "-"


def report(title: str, counts: Counter[str]) -> None:
    print(
        f"  {title:16} whole paths {share(counts['whole'], counts['modified']):20}"
        f" recall {share(counts['foreseen'], counts['conflicts']):18}"
        f" warned {share(counts['warned'], counts['shared']):18} of which as paths {counts['as paths']}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--merges", type=int, default=300)
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    for folder in arguments.repositories:
        by_kind: dict[str, Counter[str]] = defaultdict(Counter)
        for file, whole in changes(folder, arguments.commits):
            by_kind[extension(file)].update({"modified": 1, "whole": whole})
        for file, conflict, warned, whole in meetings(folder, arguments.merges):
            by_kind[extension(file)].update(
                {
                    "shared": 1,
                    "conflicts": conflict,
                    "warned": warned,
                    "foreseen": conflict and warned,
                    "as paths": whole,
                }
            )
        print(folder)
        for kind, counts in sorted(by_kind.items(), key=lambda each: -each[1].total())[:8]:
            report(kind, counts)
        report("all", own := sum(by_kind.values(), Counter()))
        total += own
    print("every repository")
    report("all", total)


if __name__ == "__main__":
    main()
