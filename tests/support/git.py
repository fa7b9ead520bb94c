"""Real git repositories, kept apart from the user's own git settings."""

import os
import subprocess

URL = "https://github.com/acme/api.git"
ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ALLOW_PROTOCOL": "file",  # so that no test reaches a real host
    "GIT_EDITOR": "true",
    **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "test@acme.example" for role in ("AUTHOR", "COMMITTER")},
}


class Clone:
    def __init__(self, path):
        self.path = path

    @classmethod
    def init(cls, path, *files):
        path.mkdir(parents=True, exist_ok=True)
        created = cls(path)
        created.git("init", "-q", "-b", "main")
        if files:
            created.commit(*files)
        return created

    def git(self, *arguments, check=True, **environment):
        done = subprocess.run(
            ["git", *map(str, arguments)], cwd=self.path, env=os.environ | environment, capture_output=True
        )
        assert not (check and done.returncode), done.stderr
        return done.stdout.decode(errors="replace").strip()

    def write(self, *files):
        """Adds a line that no other change has."""
        for file in files:
            (self.path / file).parent.mkdir(parents=True, exist_ok=True)
            with (self.path / file).open("a") as opened:
                opened.write(f"{os.urandom(4).hex()}\n")

    def commit(self, *files, author="test@acme.example", **environment):
        self.write(*files)
        self.git("add", "-A")
        self.git("commit", "-qm", "change", GIT_AUTHOR_EMAIL=author, **environment)
        return self.git("rev-parse", "HEAD")

    def branch(self, name, *start):
        self.git("checkout", "-qb", name, *start)
        return self

    def push(self):
        self.git("push", "-qfu", "origin", "HEAD")

    def worktree(self, branch):
        self.git("worktree", "add", "-qb", branch, self.path.with_name(branch), "main")
        return Clone(self.path.with_name(branch))


class Remote:
    """A bare repository that its clones know as github.com/acme/api."""

    def __init__(self, folder):
        self.folder = folder
        self.bare = Clone(folder / "api.git")
        seed = Clone.init(folder / "seed", "README.md", "src/auth.py", "src/db.py", "web/app.ts")
        seed.git("clone", "-q", "--bare", seed.path, self.bare.path)

    def clone(self, name, *options):
        source = f"file://{self.bare.path}"
        self.bare.git("clone", "-q", *options, source, self.folder / name)
        created = Clone(self.folder / name)
        created.git("remote", "set-url", "origin", URL)
        created.git("config", f"url.{source}.insteadOf", URL)
        return created
