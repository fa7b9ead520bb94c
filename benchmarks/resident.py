"""What the resident process costs while sessions are idle, beside many untracked files and after a formatter.

python benchmarks/resident.py [--sessions 30] [--seconds 60] [--untracked 100000] [--formatted 5000]
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psutil
from hook import SMALL, SOURCE, hook, numbered, repository, timed

from workreg import Client
from workreg.agents.resident.messages import ask_resident
from workreg.checkout.git.command import git
from workreg_workers.dev.throwaway import Throwaway, throwaway

EDITS = 20


@contextmanager
def resident(registry: Throwaway, first: Path) -> Iterator[psutil.Process]:
    """Starts a resident process of its own with a session in the folder, and ends it afterwards."""
    os.environ["XDG_STATE_HOME"] = str(registry.folder / uuid4().hex[:8])
    hook(first, "SessionStart")
    answer = ask_resident({"kind": "status"}, start=False)
    assert answer is not None
    process = psutil.Process(answer.pid)
    try:
        yield process
    finally:
        process.kill()


def cpu_seconds(process: psutil.Process) -> float:
    """Counts git, which has exited by now, and the parsers' processes, which have not."""
    family = [process, *process.children(recursive=True)]
    return sum(sum(each.cpu_times()[:4]) for each in family)


def share_of_a_core(process: psutil.Process, seconds: float) -> str:
    before = cpu_seconds(process)
    time.sleep(seconds)
    return f"{(cpu_seconds(process) - before) / seconds:.1%} of a core"


async def until_held(file: str, holders: int) -> None:
    async with Client() as client, asyncio.timeout(120):
        while not (items := await client.items()):
            await asyncio.sleep(0.01)
        repo = items[0].repo
        while (await client.check(repo, [file], min_risk="medium")).total != holders:
            await asyncio.sleep(0.01)


def idle(registry: Throwaway, sessions: int, seconds: float) -> None:
    main = repository(registry.folder / "idle", SMALL)
    folders = [registry.folder / f"w{n}" for n in range(sessions)]
    for n, folder in enumerate(folders):
        git(main, "worktree", "add", "--quiet", "-b", folder.name, str(folder))
        numbered(folder, n).write_text(SOURCE.format(n))
    with resident(registry, folders[0]) as process:
        for folder in folders[1:]:
            hook(folder, "SessionStart")
        time.sleep(10)
        print(f"{sessions} idle sessions in worktrees: {share_of_a_core(process, seconds)}")
        delays = []
        for n in range(sessions, sessions + EDITS):
            time.sleep(random.uniform(0, 1))
            started = time.perf_counter()
            numbered(folders[0], n).write_text(SOURCE.format(n))
            asyncio.run(until_held(str(numbered(Path(), n)), 1))
            delays.append(1000 * (time.perf_counter() - started))
        median, slowest = statistics.median(delays), max(delays)
        print(
            f"a write that no hook reports is in the registry: p50 {median:.0f} ms, at most {slowest:.0f} ms"
        )
        for folder in folders:
            hook(folder, "SessionEnd")
        time.sleep(30)
        print(f"{sessions} newly paused items: {share_of_a_core(process, seconds)}")


def edit_cost(registry: Throwaway, untracked: int) -> tuple[float, float]:
    """Returns the CPU time of one edit with all that follows from it, and the process's memory."""
    folder = repository(registry.folder / f"u{untracked}", SMALL)
    for n in range(untracked):
        (folder / f"out/d{n // 100}").mkdir(parents=True, exist_ok=True)
        numbered(folder / "out", n).touch()
    with resident(registry, folder) as process:
        for n in range(EDITS + 1):
            if n == 1:  # The first edit starts the parser.
                time.sleep(10)
                before = cpu_seconds(process)
            numbered(folder, n).write_text(SOURCE.format(n))
            hook(folder, "PostToolUse", "Edit", numbered(folder, n))
            asyncio.run(until_held(str(numbered(Path(), n)), 1))
            time.sleep(1.5)
        cost, memory = (cpu_seconds(process) - before) / EDITS, process.memory_info().rss / 1e6
    print(f"an edit beside {untracked} untracked files: {1000 * cost:.0f} ms of CPU, {memory:.0f} MB")
    return cost, memory


def functions(n: int, indent: str) -> str:
    return "".join(
        f"def f{k}(x):\n" + "".join(f"{indent}x += {n * 1000 + k * 10 + i}\n" for i in range(8)) + "\n\n"
        for k in range(20)
    )


def formatted(registry: Throwaway, files: int) -> None:
    """Times a commit that reindents every file, from when it is checked out."""
    folder = repository(registry.folder / "formatted", files)
    for branch, indent in (("main", "    "), ("formatted", "  ")):
        git(folder, "checkout", "--quiet", "-B", branch)
        for n in range(files):
            numbered(folder, n).write_text(functions(n, indent))
        settings = ["user.name=bench", "user.email=bench@example.com", "gc.auto=0"]
        git(folder, "commit", "-qam", branch, settings=settings)
    git(folder, "checkout", "--quiet", "-b", "work", "main")
    with resident(registry, folder) as process:
        time.sleep(10)
        before = cpu_seconds(process)
        git(folder, "merge", "--quiet", "--ff-only", "formatted")
        started = time.perf_counter()
        hook(folder, "PostToolUse", "Bash")
        asyncio.run(until_held(str(numbered(Path(), files - 1)), 1))
        until_sent = time.perf_counter() - started
        diff = timed(["git", "-C", str(folder), "--no-optional-locks", "diff", "--name-only", "main"])
        (folder / "d0/new.py").write_text(SOURCE)
        hooked = hook(folder, "PostToolUse", "Edit", folder / "d0/new.py")
        spent = 0.0
        while -spent + (spent := cpu_seconds(process)) > 0.05:
            time.sleep(5)
        peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
    print(
        f"{files} formatted files are in the registry after {until_sent:.2f} s, {until_sent / diff:.1f}x "
        f"`git diff --name-only` ({diff:.2f} s); a hook meanwhile {1000 * hooked:.0f} ms; "
        f"in all {spent - before:.0f} s of CPU, at most {int(peak) >> 10} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sessions", type=int, default=30)
    parser.add_argument("--seconds", type=float, default=60, help="Over 600 includes git's periodic read.")
    parser.add_argument("--untracked", type=int, default=100_000)
    parser.add_argument("--formatted", type=int, default=5_000, help="It needs Linux.")
    arguments = parser.parse_args()
    random.seed(0)
    with throwaway(Path(__file__).with_name("org.toml"), WORKREG_LOG_LEVEL="error") as registry:
        os.environ["WORKREG_PROFILE"] = str(registry.profile("left"))
        if arguments.sessions:
            idle(registry, arguments.sessions, arguments.seconds)
        if arguments.untracked:
            without, beside = (edit_cost(registry, count) for count in (0, arguments.untracked))
            print(f"ratios: {beside[0] / without[0]:.2f}x the CPU, {beside[1] / without[1]:.2f}x the memory")
        if arguments.formatted:
            formatted(registry, arguments.formatted)


if __name__ == "__main__":
    main()
