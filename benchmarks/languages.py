"""How often a modified file goes as a whole path, and how many of git's conflicts its symbols foresee.

    python benchmarks/languages.py REPOSITORY... [--commits 50] [--conflicts 100] [--only '*.cs']

The first figure is from the newest commits that are not merges. The second is from the newest files that both
sides of a merge modified and that `git merge-tree` finds in conflict. It needs git 2.39 or later, and writes
nothing to the repositories.
"""

import argparse
import os
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import Path

from workreg.checkout.git.command import git, records
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg_contracts.areas import Area, file_of
from workreg_contracts.views import HostPolicy

# A commit that touches more files than this is mechanical, and would outweigh all the others.
LARGEST_COMMIT = 100
MERGES_AT_ONCE = 100


def extension(file: str) -> str:
    return Path(file).suffix.lower() or Path(file).name


def modified(folder: Path, old: str, new: str) -> list[str]:
    return records(git(folder, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=M", old, new))


def areas(folder: Path, old: str, new: str, files: list[str]) -> dict[str, set[Area]]:
    found = defaultdict(set)
    for area in AreaReader(folder).areas(files, CommitSpan(old, new), HostPolicy()):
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


def merges(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Yields the parents of each merge, newest first, and the files in conflict between them."""
    waiting = git(folder, "log", "--min-parents=2", "--max-parents=2", "--format=%P").splitlines()
    objects = git(folder, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    while batch := waiting[:MERGES_AT_ONCE]:
        with tempfile.TemporaryDirectory() as scratch:
            stores = {"GIT_OBJECT_DIRECTORY": scratch, "GIT_ALTERNATE_OBJECT_DIRECTORIES": objects}
            done = subprocess.run(
                ["git", "-C", folder, "merge-tree", "--stdin", "--name-only", "--no-messages"],
                input="\n".join([*batch, ""]).encode(),
                env=os.environ | stores,
                capture_output=True,
            )
        results = os.fsdecode(done.stdout).split("\0\0")[:-1]
        yield from ((parents, each.split("\0")[2:]) for parents, each in zip(batch, results, strict=False))
        # Git stops at a merge that it cannot make, such as one of unrelated histories.
        del waiting[: len(results) + bool(done.returncode)]


def conflicts(folder: Path, globs: list[str]) -> Iterator[str]:
    """Yields for each conflict whether the sides share a symbol, meet by a whole path, or are not warned."""
    for parents, in_conflict in merges(folder):
        heads = parents.split()
        wanted = {file for file in in_conflict if any(fnmatchcase(file, glob) for glob in globs)}
        bases = git(folder, "merge-base", "--all", *heads, may_fail=True).split() if wanted else []
        if len(bases) != 1:
            continue
        files = sorted(wanted.intersection(*(modified(folder, bases[0], head) for head in heads)))
        left, right = (areas(folder, bases[0], head, files) for head in heads)
        for file in files:
            if is_whole(left[file]) or is_whole(right[file]):
                yield "by path"
            elif left[file] & right[file]:
                yield "by symbol"
            else:
                print(f"  missed {file} in the merge of {parents}")
                yield "missed"


def report(title: object, files: Counter[tuple[str, bool]], outcomes: Counter[str]) -> None:
    whole = Counter({kind: count for (kind, as_path), count in files.items() if as_path})
    print(title)
    if files:
        print(f"  whole paths: {whole.total()} of {files.total()} ({whole.total() / files.total():.1%})")
    for kind, count in whole.most_common(5):
        print(f"    {kind}: {count} of {count + files[kind, False]}")
    if outcomes:
        recall = 1 - outcomes["missed"] / outcomes.total()
        print(f"  recall: {recall:.1%} of {outcomes.total()} conflicts, {outcomes['by symbol']} by symbol")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--commits", type=int, default=50)
    parser.add_argument("--conflicts", type=int, default=100)
    parser.add_argument("--only", nargs="+", default=["*"], help="count conflicts in these files alone")
    arguments = parser.parse_args()
    all_files: Counter[tuple[str, bool]] = Counter()
    all_outcomes: Counter[str] = Counter()
    for folder in arguments.repositories:
        files = Counter((extension(file), whole) for file, whole in changes(folder, arguments.commits))
        outcomes = Counter(islice(conflicts(folder, arguments.only), arguments.conflicts))
        report(folder, files, outcomes)
        all_files += files
        all_outcomes += outcomes
    if len(arguments.repositories) > 1:
        report("every repository", all_files, all_outcomes)


if __name__ == "__main__":
    main()
