"""Random work in worktrees. After each step, hooks, `status` and `gate` agree with `git merge-tree`."""

import random
import re
import subprocess
from itertools import combinations, count

import pytest

from tests.support.git import Clone
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow

FILES, LINES = ("a.txt", "b.txt"), (1, 6, 11)
WORKTREES, STEPS = 3, 35
TOLD = re.compile(
    r'(?:^- |overlaps with )"(?P<other>w\d+)"[^\n]*?\. Shared(?P<details>.*)'
    r'|"(?P<gone>w\d+)" (?:has merged|has dropped|has stashed|no longer holds|is no longer a risk)'
    r'|(?P<base>This work will conflict with "main")|(?P<mended>no longer conflicts or breaks with "main")',
    re.MULTILINE,
)


class Work:
    """One agent in its worktree. `base` is the commit at which its unmerged work begins."""

    def __init__(self, name, clone, agent):
        self.name, self.clone, self.agent = name, clone, agent
        self.base, self.stashed, self.believes = clone.git("rev-parse", "HEAD"), None, set()

    def lines_at(self, commit):
        return {file: self.clone.git("show", f"{commit}:{file}").split("\n") for file in FILES}

    def changes(self):
        before = self.lines_at(self.base)
        now = {file: (self.clone.path / file).read_text().split("\n") for file in FILES}
        return {(file, n): now[file][n] for file in FILES for n in LINES if now[file][n] != before[file][n]}

    async def listen(self):
        await self.agent.fire("after_shell")
        heard, self.agent.heard = self.agent.heard, ""
        for found in TOLD.finditer(heard):
            name = found["other"] or found["gone"] or "main"
            is_conflict = found["base"] or "will conflict" in (found["details"] or "")
            (self.believes.add if is_conflict else self.believes.discard)(name)
        return heard


class Day:
    def __init__(self, seed, user, main):
        self.random, self.user, self.main = random.Random(seed), user, main
        self.works, self.numbers, self.story = [], count(), []

    async def add(self):
        name = f"w{next(self.numbers)}"
        clone = self.main.worktree(name)
        self.works.append(Work(name, clone, await self.user.agent(clone).start()))

    def write(self, clone):
        file, line = clone.path / self.random.choice(FILES), self.random.choice(LINES)
        lines = file.read_text().split("\n")
        lines[line] = f"value {next(self.numbers)}"
        file.write_text("\n".join(lines))
        return file.name

    async def edit(self, work):
        await work.agent.fire("after_edit", self.write(work.clone))

    async def edit_in_a_shell(self, work):
        self.write(work.clone)

    async def commit(self, work):
        work.clone.git("commit", "-qam", "change", check=False)

    async def amend(self, work):
        self.write(work.clone)
        has_commits = work.clone.git("rev-parse", "HEAD") != work.base
        work.clone.git("commit", "-qam", "change", *(["--amend"] if has_commits else []))

    async def rebase(self, work):
        await self.commit(work)
        work.clone.git("rebase", "-q", "-Xtheirs", "--onto", "main", work.base)
        work.base = self.main.git("rev-parse", "main")

    async def stash(self, work):
        if work.stashed:
            work.clone.git("checkout", "-q", work.stashed, "--", *FILES)
            work.stashed = None
        elif work.clone.git("status", "--porcelain"):
            work.clone.git("stash", "-q")
            work.stashed = work.clone.git("rev-parse", "stash")

    async def squash(self, work):
        await self.commit(work)
        if work.changes() and not self.conflict("main", work.name):
            self.main.git("merge", "-q", "--squash", work.name)
            self.main.commit()
            work.base, work.stashed = work.clone.git("rev-parse", "HEAD"), None

    async def move_main(self, _):
        self.write(self.main)
        self.main.commit()

    async def remove(self, work):
        self.main.git("worktree", "remove", "--force", work.clone.path)
        self.main.git("branch", "-qD", work.name)
        self.works.remove(work)
        await self.add()

    async def crash(self, work):
        """The change is made while no process follows it."""
        await self.user.crash()
        await self.random.choice([self.rebase, self.stash, self.edit_in_a_shell])(work)

    async def step(self):
        actions = [self.edit] * 4 + [self.edit_in_a_shell, self.commit, self.amend, self.rebase, self.stash]
        action = self.random.choice(
            [*actions, self.squash, self.squash, self.move_main, self.remove, self.crash]
        )
        work = self.random.choice(self.works)
        self.story.append(f"{action.__name__} {work.name}")
        await action(work)

    def conflict(self, one, other):
        command = ["git", "merge-tree", "--write-tree", one, other]
        return subprocess.run(command, cwd=self.main.path, capture_output=True).returncode == 1

    def commit_of(self, work, parent):
        """Returns a commit that makes the work's own changes to the parent."""
        lines = work.lines_at(parent)
        for (file, number), text in work.changes().items():
            lines[file][number] = text

        def piped(text, *command):
            return subprocess.check_output(
                ["git", *command], cwd=self.main.path, input=text, text=True
            ).strip()

        blobs = {file: piped("\n".join(lines[file]) + "\n", "hash-object", "-w", "--stdin") for file in FILES}
        tree = piped("".join(f"100644 blob {blob}\t{file}\n" for file, blob in blobs.items()), "mktree")
        return self.main.git("commit-tree", "-p", parent, "-m", work.name, tree)

    def by_git(self):
        """Returns what each branch conflicts with. A pair is merged as it would be after both are rebased."""
        busy = [work for work in self.works if work.changes()]
        found = {work.name: set() for work in self.works}
        for work in busy:
            found[work.name] |= {"main"} if self.conflict("main", self.commit_of(work, work.base)) else set()
        for one, other in combinations(busy, 2):
            if self.conflict(self.commit_of(one, "main"), self.commit_of(other, "main")):
                found[one.name].add(other.name)
                found[other.name].add(one.name)
        return found

    async def check(self):
        expected = self.by_git()

        async def agents_agree():
            for work in self.works:
                before = set(work.believes)
                heard = await work.listen()
                assert work.believes - before <= expected[work.name], (self.story, heard)
                assert before - work.believes <= before - expected[work.name], (self.story, heard)
                assert not ("has cleared" in heard and "main" in expected[work.name]), (self.story, heard)
            return {work.name: work.believes for work in self.works} == expected

        try:
            await eventually(agents_agree)
        except AssertionError as error:
            raise AssertionError(self.story, expected, [work.believes for work in self.works]) from error
        branches = (await self.user.json("status", cwd=self.main))["branches"]
        shown = {
            each["branch"]: {found["branch"] for found in each["findings"] if found["kind"] == "conflict"}
            for each in branches
        }
        assert {name: shown[name] for name in expected} == expected, self.story
        work = self.random.choice(self.works)
        await eventually(lambda: self.has_an_item(work))
        gate = ("gate", "--conflicts-only")
        reply = await self.user.json(*gate, cwd=work.clone, status=int(bool(expected[work.name])))
        assert {each["branch"] for each in reply.get("findings", ())} == expected[work.name], self.story
        return expected

    async def has_an_item(self, work):
        return await self.user.json("ls", "--branch", work.name, cwd=self.main)


@pytest.mark.parametrize(("seed", "line_ranges"), [(1, "on"), (2, "off")])
async def test_every_surface_agrees_with_git(new_org, new_user, tmp_path, seed, line_ranges):
    org = await new_org(f'policy.work_registry_line_ranges = "{line_ranges}"')
    main = Clone.init(tmp_path / "main")
    main.git("config", "workreg.repo", "acme/api")
    for file in FILES:
        (main.path / file).write_text("".join(f"{file} {number}\n" for number in range(13)))
    main.commit()
    day, seen = Day(seed, new_user(org, "alice"), main), set()
    for _ in range(WORKTREES):
        await day.add()

    for _ in range(STEPS):
        await day.step()
        seen.update(*(await day.check()).values())

    assert "main" in seen and len(seen) > 2
    assert "Traceback" not in day.user.log()
