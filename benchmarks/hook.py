"""What a hook costs an agent, as a ratio to `python -c pass` in the same interleaved run.

python benchmarks/hook.py [--files 100000] [--rounds 100]
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, cycle
from pathlib import Path
from uuid import uuid4

import psutil

from workreg.checkout.git.command import git
from workreg_workers.dev.throwaway import Throwaway, throwaway

WORKREG = str(Path(sys.executable).with_name("workreg"))
SMALL = 200
SOURCE = "def f():\n    text = '{}'\n    return text\n"
Case = Callable[[], float]


def numbered(folder: Path, n: int) -> Path:
    return folder / f"d{n // 100}/f{n}.py"


def repository(folder: Path, files: int) -> Path:
    folder.mkdir()
    git(folder, "init", "--quiet", "--initial-branch=main")
    for n in range(files):
        (folder / f"d{n // 100}").mkdir(exist_ok=True)
        numbered(folder, n).write_text(SOURCE.format(""))
    git(folder, "add", ".")
    git(
        folder,
        "-c",
        "user.name=bench",
        "-c",
        "user.email=bench@example.com",
        "-c",
        "gc.auto=0",
        "commit",
        "-qm",
        folder.name,
    )
    return folder


def timed(command: list[str], stdin: bytes = b"") -> float:
    started = time.perf_counter()
    subprocess.run(command, input=stdin, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def hook(folder: Path, event: str, tool: str = "", file: Path | None = None) -> float:
    payload = {"session_id": folder.name, "cwd": str(folder), "hook_event_name": event, "tool_name": tool}
    arguments = (
        {"command": f"sed -n 1,200p {file}" if file else "ls"} if tool == "Bash" else {"file_path": str(file)}
    )
    return timed([WORKREG, "hook", "claude"], json.dumps(payload | {"tool_input": arguments}).encode())


def cases(folder: Path) -> dict[str, Case]:
    untouched, free = count(1), cycle(numbered(folder, n) for n in range(SMALL - 50, SMALL))

    def edit(file: Path) -> float:
        file.write_text(SOURCE.format(uuid4().hex))
        return hook(folder, "PostToolUse", "Edit", file)

    return {
        "after a read of a free file": lambda: hook(folder, "PostToolUse", "Read", next(free)),
        "after such a read with sed": lambda: hook(folder, "PostToolUse", "Bash", next(free)),
        "after a shell command": lambda: hook(folder, "PostToolUse", "Bash"),
        "after another edit of a file": lambda: edit(numbered(folder, 0)),
        "after the first edit of a file": lambda: edit(numbered(folder, next(untouched))),
    }


def interleaved(all_cases: dict[str, Case], rounds: int) -> dict[str, list[float]]:
    """The pause stands for the time that an agent takes between tools."""
    times: dict[str, list[float]] = {name: [] for name in all_cases}
    for _ in range(rounds):
        for name, case in all_cases.items():
            time.sleep(0.03)
            times[name].append(case())
    return times


@contextmanager
def frozen(registry: Throwaway) -> Iterator[None]:
    broker = psutil.Process(int((registry.folder / "nats-server.pid").read_text().split()[0]))
    broker.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        broker.send_signal(signal.SIGCONT)


def ask(*arguments: str) -> list[dict[str, object]]:
    return list(json.loads(subprocess.run([WORKREG, *arguments, "--json"], capture_output=True).stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--files", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=100)
    arguments = parser.parse_args()
    with throwaway(Path(__file__).with_name("org.toml"), WORKREG_LOG_LEVEL="error") as registry:
        os.environ.update(WORKREG_PROFILE=str(registry.profile("left")), XDG_STATE_HOME=str(registry.folder))
        folders = {size: repository(registry.folder / f"r{size}", size) for size in (SMALL, arguments.files)}
        measured: dict[str, Case] = {"python -c pass": lambda: timed([sys.executable, "-c", "pass"])}
        print(
            f"the hook that starts the resident process: {1000 * hook(folders[SMALL], 'SessionStart'):.0f} ms"
        )
        cases_of = {size: cases(folder) for size, folder in folders.items()}
        for size, folder in folders.items():
            hook(folder, "SessionStart")
            measured |= {f"{size:>6} files, {name}": case for name, case in cases_of[size].items()}
        time.sleep(3)
        times = interleaved(measured, arguments.rounds)
        floor = statistics.median(times["python -c pass"])
        for name, each in times.items():
            median, p95 = statistics.median(each), statistics.quantiles(each, n=20)[-1]
            print(f"{name:46} p50 {1000 * median:5.1f} ms  {median / floor:4.2f}x   p95 {1000 * p95:5.1f} ms")
        time.sleep(3)
        held = [item["observedAreaCount"] for item in ask("ls", "--all")]
        if held != [arguments.rounds + 1] * len(folders):
            sys.exit(f"the registry holds {held} files, so the hooks did not do their work")
        with frozen(registry):
            hung = interleaved(cases_of[SMALL], 20)
        print(f"the slowest of 100 hooks, the registry frozen: {1000 * max(map(max, hung.values())):.0f} ms")


if __name__ == "__main__":
    main()
