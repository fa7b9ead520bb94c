"""Runs a repository's open pull requests through `workreg sync` and `workreg gate`, against `git merge`.

    git clone --mirror https://github.com/OWNER/NAME MIRROR
    python benchmarks/pull_requests.py MIRROR [--limit 60] [--no-lines]

A pair counts as held if either side's gate fails for it, and as caught only if both do.
"""

import argparse
import json
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import combinations
from pathlib import Path
from typing import Any

from click.testing import CliRunner
from open_pulls import Judge, Mirror, OpenPull, git

from workreg.cli import workreg
from workreg_workers.dev.throwaway import throwaway
from workreg_workers.failure import Failure

REPO = "forge.example/bench/project"

Pair = frozenset[int]


def as_listed(pull: OpenPull, mirror: Mirror) -> dict[str, Any]:
    owner, branch = ("bench", pull.branch) if pull.branch else (pull.author, f"fork-{pull.number}")
    return {
        "number": pull.number,
        "title": f"Pull request {pull.number}",
        "html_url": f"https://{REPO}/pull/{pull.number}",
        "user": {"login": pull.author},
        "head": {"ref": branch, "label": f"{owner}:{branch}", "sha": pull.head},
        "base": {"ref": pull.base, "label": f"bench:{pull.base}", "sha": mirror.branches[pull.base]},
    }


@contextmanager
def forge(listed: list[dict[str, Any]]) -> Iterator[str]:
    """Serves the list of pull requests on loopback, which is all that `sync` asks of a forge here."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200 if "/pulls?" in self.path else 404)
            self.end_headers()
            self.wfile.write(json.dumps(listed).encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(profile: Path, *arguments: str, **environment: str) -> Any:
    """Runs the command itself, without a new interpreter each time."""
    command = ["--profile", str(profile), *arguments, "--repo", REPO, "--json"]
    done = CliRunner().invoke(workreg, command, env=environment, catch_exceptions=False)
    if done.exit_code > 1:
        raise Failure(done.stderr)
    return json.loads(done.stdout)


def holds(profile: Path, listed: list[dict[str, Any]], event: Path, *options: str) -> set[tuple[int, int]]:
    """Returns the pairs for which the first one's gate fails. It prints what a base holds, once."""
    found = set()
    for pull in listed:
        event.write_text(json.dumps({"pull_request": pull}))
        job = {"GITHUB_HEAD_REF": pull["head"]["ref"], "GITHUB_BASE_REF": pull["base"]["ref"]}
        reply = run(profile, "gate", *options, GITHUB_EVENT_PATH=str(event), **job)
        for overlap in reply["overlaps"]:
            found.add((pull["number"], int(overlap["other"]["workItemUrl"].rpartition("/")[2])))
        for each in (each for each in reply.get("findings", ()) if each.get("isBase") and options):
            print(
                f"  #{pull['number']}: {each['kind']} with {each['branch']}",
                each.get("cause", ""),
                flush=True,
            )
    return found


def report(title: str, held: set[tuple[int, int]], conflicts: set[Pair], *, verbose: bool) -> None:
    pairs = set(map(frozenset, held))
    caught = {frozenset(pair) for pair in held if pair[::-1] in held} & conflicts
    print(
        f"{title:22} holds {len(pairs)} pairs and {len({mine for mine, _ in held})} pull requests;"
        f" precision {len(pairs & conflicts) / max(len(pairs), 1):.1%},"
        f" recall {len(caught) / max(len(conflicts), 1):.1%}",
        flush=True,
    )
    if verbose:
        print("  false:", sorted(map(sorted, pairs - conflicts)))
        print("  missed:", sorted(map(sorted, conflicts - caught)), flush=True)


def main(scratch: Path) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--limit", type=int, default=60, help="how many, the most recently pushed first")
    parser.add_argument("--skip", type=int, default=0, help="how many of the most recent to leave out")
    parser.add_argument("--no-lines", action="store_true", help="with the policy for line ranges off")
    parser.add_argument("--verbose", action="store_true", help="list the pairs that are judged wrongly")
    arguments = parser.parse_args()
    mirror = Mirror(arguments.mirror.resolve())
    pulls = mirror.open_pulls(arguments.limit, arguments.skip)
    if not pulls:
        raise Failure("the repository has no refs/pull/N/merge; clone it with --mirror")
    mirror.copy(scratch / "origin.git", pulls)
    for clone in ("judge", "runner"):
        git(scratch, "clone", "--quiet", "--shared", "--sparse", "origin.git", clone)

    judge = Judge(scratch / "judge", mirror)
    conflicts = {frozenset((a.number, b.number)) for a, b in combinations(pulls, 2) if judge.conflict(a, b)}
    print(
        f"{len(pulls)} pull requests: {sum('[bot]' in pull.author for pull in pulls)} by bots,"
        f" {sum(pull.base != judge.target(pull) for pull in pulls)} aimed at another's branch,"
        f" {sum(judge.target(pull) != mirror.default for pull in pulls)} aimed at a release;"
        f" {len(conflicts)} pairs conflict",
        flush=True,
    )

    people = sorted({pull.author for pull in pulls if "[" not in pull.author})
    (scratch / "org.toml").write_text(
        f'id = "bench"\n[policy]\nwork_registry_line_ranges = "{"off" if arguments.no_lines else "on"}"\n'
        '[keys]\nci = { roles = ["ci"] }\n[people]\n'
        + "".join(f'p{n} = {{ aliases = ["{login}"] }}\n' for n, login in enumerate(people))
    )
    listed = [as_listed(pull, mirror) for pull in pulls]
    os.chdir(scratch / "runner")
    with throwaway(scratch / "org.toml", WORKREG_RATE_LIMIT="0") as registry, forge(listed) as server:
        ci = registry.profile("ci")
        run(ci, "sync", "--source=gitea", f"--server={server}", GITEA_TOKEN="dummy", no_proxy="*")
        for options in (["--conflicts-only"], []):
            held = holds(ci, listed, scratch / "event.json", *options)
            report(" ".join(["gate", *options]), held, conflicts, verbose=arguments.verbose)


if __name__ == "__main__":
    try:
        with tempfile.TemporaryDirectory() as folder:
            main(Path(folder))
    except (Failure, OSError) as error:
        sys.exit(f"pull_requests: {error}")
