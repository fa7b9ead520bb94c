"""Times `workreg plan` on a repository's open pull requests, against trying every pair with git.

    git clone --mirror https://github.com/OWNER/NAME MIRROR
    python benchmarks/plan.py [MIRROR] [--limit 40]

Without a mirror, the branches are made up. It also merges all that the plan calls ready, and finds
the most that could be by an exhaustive search.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import combinations
from pathlib import Path

from open_pulls import Judge, Mirror, OpenPull, git

RUNS = 3


def most_apart(names: frozenset[str], conflicts: set[frozenset[str]]) -> int:
    @cache
    def most(left: frozenset[str]) -> int:
        rivals = {name: {each for each in left if frozenset((name, each)) in conflicts} for name in left}
        if not any(rivals.values()):
            return len(left)
        name = max(left, key=lambda each: len(rivals[each]))
        return max(most(left - {name}), 1 + most(left - {name} - rivals[name]))

    return most(names)


def merges(clone: Path, one: str, other: str) -> str | None:
    """Returns the merged tree, or `None` for a conflict."""
    command = ["git", "-C", str(clone), "merge-tree", "--write-tree", "--no-messages", one, other]
    done = subprocess.run(command, capture_output=True, text=True)
    return None if done.returncode else done.stdout.strip()


def of_mirror(mirror: Mirror, clone: Path, limit: int) -> dict[str, OpenPull]:
    """Leaves out the pull requests that conflict with the target already, or that would change nothing."""
    git(clone.parent, "clone", "--quiet", "--shared", "--single-branch", mirror.folder, clone)
    useless = (None, git(clone, "rev-parse", "HEAD^{tree}"))
    pulls = (pull for pull in mirror.open_pulls(5 * limit, 0) if pull.base == mirror.default)
    found = [pull for pull in pulls if merges(clone, mirror.default, pull.head) not in useless][:limit]
    for pull in found:
        git(clone, "branch", f"pull-{pull.number}", pull.head)
    return {f"pull-{pull.number}": pull for pull in found}


def made_up(clone: Path, limit: int) -> list[str]:
    """Makes a project of 300 modules. Each branch changes three functions in 30 of those."""
    choose, names = random.Random(1), [f"branch-{number}" for number in range(limit)]
    git(clone.parent, "init", "--quiet", "--initial-branch=main", clone)
    for number in range(300):
        functions = (f"def f{each}(x):\n    return x + {each}\n" for each in range(8))
        (clone / f"module{number}.py").write_text("\n\n".join(functions))
    git(clone, "add", ".")
    git(clone, "commit", "--quiet", "--message=Start")
    for name in names:
        git(clone, "checkout", "--quiet", "-b", name, "main")
        for file in (clone / f"module{choose.randrange(30)}.py" for _ in range(3)):
            file.write_text(file.read_text().replace(f"x + {choose.randrange(3)}", repr(name)))
        git(clone, "commit", "--quiet", "--all", f"--message={name}")
    git(clone, "checkout", "--quiet", "main")
    return names


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path, nargs="?")
    parser.add_argument("--limit", type=int, default=40)
    arguments = parser.parse_args()
    mirror = arguments.mirror and Mirror(arguments.mirror.resolve())
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        pulls = of_mirror(mirror, clone, arguments.limit) if mirror else {}
        names = list(pulls) or made_up(clone, arguments.limit)

        planning, trying = [], []
        command = [str(Path(sys.executable).with_name("workreg")), "plan", "--json", *names]
        environment = {"PATH": os.environ["PATH"], "HOME": folder}
        for _ in range(RUNS):
            started = time.perf_counter()
            steps = json.loads(subprocess.check_output(command, cwd=clone, env=environment))["steps"]
            planning.append(time.perf_counter() - started)
            started = time.perf_counter()
            for one, other in combinations(names, 2):
                merges(clone, one, other)
            trying.append(time.perf_counter() - started)

        ready = [step["branch"] for step in steps if step["state"] == "ready"]
        git(clone, "checkout", "--quiet", "--detach")
        for name in ready:
            git(clone, "merge", "--quiet", "--no-edit", name)
        judge = Judge(clone, mirror)
        conflicts = {
            frozenset((one, other))
            for one, other in combinations(names, 2)
            if (judge.conflict(pulls[one], pulls[other]) if pulls else not merges(clone, one, other))
        }
    best = most_apart(frozenset(names), conflicts)
    print(f"{len(names)} branches, {len(conflicts)} pairs conflict")
    for step in steps:
        kinds = {each["kind"] for each in step.get("findings", ())}
        print(f"{step['branch']} needs rework for a broken name alone\n" * (kinds == {"break"}), end="")
    print(f"ready: {len(ready)}, which all merge in that order; the most possible: {best}")
    plan, pairwise = min(planning), min(trying)
    print(f"plan: {plan:.2f} s; every pair: {pairwise:.2f} s; ratio {plan / pairwise:.2f}")


if __name__ == "__main__":
    main()
