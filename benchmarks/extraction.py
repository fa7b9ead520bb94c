"""What symbols cost the host: extraction against `git diff`, and indexing against the code's size.

python benchmarks/extraction.py REPOSITORY...
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from workreg.checkout import code_index
from workreg.checkout.git.repository import Repository
from workreg.checkout.symbols.reader import AreaReader, CommitSpan
from workreg_contracts.views import HostPolicy

BRANCHES = 30
ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def usual_branches(repository: Repository) -> Iterator[CommitSpan]:
    for line in repository.git(
        "rev-list", "--first-parent", "--min-parents=1", "--parents", "HEAD"
    ).splitlines():
        head, base, *_ = line.split()
        if 15 <= len(repository.changed_files(base, head)) <= 25:
            yield CommitSpan(base, head)


def extraction(repository: Repository) -> None:
    """Each round has a new reader, so that nothing is remembered but the loaded parsers."""

    def extract(span: CommitSpan) -> None:
        AreaReader(repository.folder).areas(
            repository.changed_files(span.base, span.head), span, HostPolicy()
        )

    ratios = []
    for span in islice(usual_branches(repository), BRANCHES):
        diff = partial(
            subprocess.run,
            ["git", "-C", repository.folder, "diff", span.base, span.head],
            capture_output=True,
        )
        rounds = [(seconds(partial(extract, span)), seconds(diff)) for _ in range(ROUNDS)]
        ours, gits = map(statistics.median, zip(*rounds, strict=True))
        ratios.append(ours / gits)
    if ratios:
        print(
            f"  {len(ratios)} changes of 15 to 25 files: extraction takes"
            f" {statistics.median(ratios):.1f}x git diff at the median, and {max(ratios):.1f}x at most"
        )


def indexing(repository: Repository) -> None:
    commits = repository.git("rev-list", "--first-parent", "--reverse", "HEAD").split()
    for commit in (commits[(len(commits) - 1) * share // 8] for share in (1, 2, 4, 8)):
        listing = (
            line.split(None, 4) for line in repository.git("ls-tree", "-r", "--long", commit).splitlines()
        )
        megabytes = (
            sum(int(size) for *_, size, path in listing if code_index.is_source(path) and size.isdigit())
            / 1e6
        )
        if megabytes > 0.1:
            took = seconds(partial(code_index.read, repository.folder, commit, HostPolicy(), lambda *_: None))
            print(f"  indexing {megabytes:5.1f} MB of Go: {took / megabytes:.2f} s for each MB")


if __name__ == "__main__":
    for folder in sys.argv[1:] or sys.exit(__doc__):
        print(folder)
        extraction(Repository(Path(folder)))
        indexing(Repository(Path(folder)))
