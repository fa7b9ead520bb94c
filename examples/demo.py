"""Two agents in two clones of a real repository are warned of each other, on a throwaway registry.

python examples/demo.py [--board] [REPOSITORY]

With --board it prints a link to the board, and waits for Enter between the acts.
"""

import argparse
import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

from workreg import Area, Client, GitError, WorkError, board_links, profiles
from workreg.advice.groups import grouped
from workreg.advice.text import quoted
from workreg.advice.wording import warning
from workreg.git.checkout import Checkout
from workreg.git.command import git, records
from workreg.git.file_areas import file_areas, spelled
from workreg_contracts.events import Event, OverlapEvent
from workreg_contracts.sensitive import SensitivePaths
from workreg_contracts.views import Overlap
from workreg_workers.dev.throwaway import Throwaway, throwaway
from workreg_workers.failure import Failure

HERE = Path(__file__).resolve().parent
SECRET = ".env.workreg-demo"


def scratch_clone(source: Path, folder: Path, branch: str) -> Checkout:
    git(folder.parent, "clone", "--quiet", "--", str(source), str(folder))
    git(folder, "checkout", "--quiet", "-b", branch)
    return Checkout.at(folder)


def busiest_file(checkout: Checkout) -> str:
    """The ordinary file that recent commits changed most often."""
    recent = git(checkout.root, "log", "-200", "-z", "--name-only", "--format=", may_fail=True)
    for name, _ in Counter(records(recent)).most_common():
        path = checkout.root / name
        if path.is_file() and not path.is_symlink() and not SensitivePaths().secret_in(Area("path", name)):
            return name
    raise Failure("the repository has no committed file to work on")


def edit(checkout: Checkout, *files: str) -> list[Area]:
    """Changes the files, and returns all that git then reports."""
    for file in files:
        with (checkout.root / file).open("a") as opened:
            opened.write("\n")
    git(checkout.root, "add", "--force", "--", *(f":(literal){file}" for file in files))
    return file_areas(checkout.snapshot().files)


async def next_overlap(events: AsyncIterator[Event], event_type: str) -> Overlap:
    async with asyncio.timeout(30):
        while True:
            if isinstance(event := await anext(events), OverlapEvent) and event.type == event_type:
                return event.data


def step(who: str, text: str) -> None:
    print(f"{who:>6}  {text}", flush=True)


def show_warning(who: str, overlap: Overlap) -> None:
    step(who, "is sent overlap.opened:")
    for line in warning(grouped([overlap])[0]):
        step("", f"  {line}")


async def story(registry: Throwaway, source: Path, on_the_board: bool) -> None:
    async def interval(text: str) -> None:
        if on_the_board:
            print(f"\n{text} Press Enter to go on.", flush=True)
            await asyncio.to_thread(sys.stdin.readline)

    hers = scratch_clone(source, registry.folder / "alice", "demo/login")
    his = scratch_clone(source, registry.folder / "bob", "demo/tokens")
    repo, file = hers.snapshot().repo, busiest_file(hers)
    print(f"Alice's and Bob's agents each have a clone of {repo}.\n")
    if on_the_board:
        print(board_links.new_link(profiles.load(registry.profile("alice")), repo))
    await interval("Open that link to see the board as Alice.")
    async with (
        Client(registry.profile("alice-agent")) as alice,
        Client(registry.profile("bob-agent")) as bob,
        alice.events() as her_events,
        bob.events() as his_events,
    ):
        found = await alice.check(repo, [spelled(file)])
        step("Alice", f"checks {quoted(file)}: {found.total} overlaps")
        first = (await alice.declare(repo, branch=hers.branch(), intent="rework login", agent="claude")).item
        step("Alice", f"declares item {first.id[:8]}")
        beat = await alice.heartbeat(first.id, 1)
        step("Alice", f"heartbeats; the next is due in {beat.heartbeat_seconds} s")
        first = (await alice.update(first.id, 2, observed_areas=edit(hers, file))).item
        step("Alice", f"updates with what git reports: {quoted(first.observed_areas[0].value)}")

        await interval("Her work is on the board.")
        second = (await bob.declare(repo, branch=his.branch(), intent="rotate tokens", agent="codex")).item
        step("Bob", f"declares item {second.id[:8]}, knowing nothing of hers")
        changed = edit(his, file, SECRET)
        step("Bob", f"updates with what git reports: {', '.join(quoted(area.value) for area in changed)}")
        second = (await bob.update(second.id, 1, observed_areas=changed)).item
        kept = ", ".join(quoted(area.value) for area in second.observed_areas)
        step("", f"  the registry keeps {kept}, and drops {second.sensitive_areas_dropped} secret file\n")

        show_warning("Alice", await next_overlap(her_events, "overlap.opened"))
        show_warning("Bob", await next_overlap(his_events, "overlap.opened"))

        await interval("The board shows the overlap, which Alice can acknowledge there.")
        print()
        step("Alice", f"finishes; her item is {(await alice.finish(first.id)).item.status}")
        for who, events in (("Alice", her_events), ("Bob", his_events)):
            step(who, f"is sent overlap.ended ({(await next_overlap(events, 'overlap.ended')).end_reason})")
        await interval("The overlap has left the board.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", nargs="?", type=Path, default=HERE)
    parser.add_argument("--board", action="store_true")
    arguments = parser.parse_args()
    source = Checkout.at(arguments.repository.expanduser()).root
    print("Starting Postgres, NATS and the workers...", flush=True)
    with throwaway(HERE / "acme.toml") as registry:
        asyncio.run(story(registry, source, arguments.board))
    print("\nAll of it is deleted again. `workreg-server dev` starts a registry that lasts.")
    if not arguments.board:
        print("`make demo BOARD=1` plays the same story on the live board.")


if __name__ == "__main__":
    try:
        main()
    except (Failure, GitError, WorkError) as error:
        sys.exit(f"demo: {error}")
