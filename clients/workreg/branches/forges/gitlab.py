"""GitLab, through its REST API. Its merge requests are called pull requests here."""

from functools import cached_property
from urllib.parse import quote, urlencode

from msgspec import Struct

from workreg.branches.forges.forge import STATUS_NAME, Comment, Pull, Status
from workreg.branches.forges.rest import Rest
from workreg_contracts.views import Outcome

_OUTCOMES: dict[str, Outcome] = {"merged": "merged", "closed": "dropped"}


class _User(Struct):
    username: str


class _Pipeline(Struct):
    id: int
    project_id: int
    sha: str
    ref: str


class MergeRequest(Struct, kw_only=True):
    """Only the answer for a single merge request has `head_pipeline`."""

    iid: int
    title: str | None
    web_url: str
    state: str = "opened"
    sha: str | None
    source_branch: str
    target_branch: str
    source_project_id: int | None
    target_project_id: int
    author: _User | None = None
    head_pipeline: _Pipeline | None = None

    def as_pull(self) -> Pull:
        from_a_fork = self.source_project_id != self.target_project_id
        return Pull(
            number=self.iid,
            reference=f"!{self.iid}",
            url=self.web_url,
            title=self.title,
            author=self.author.username if self.author else None,
            branch=self.source_branch,
            fork=f"fork-{self.source_project_id}" if from_a_fork else None,
            head=self.sha or "",
            head_ref=f"refs/merge-requests/{self.iid}/head",
            target=self.target_branch,
        )


class _Diff(Struct):
    old_path: str
    new_path: str


class _Project(Struct):
    visibility: str


class _Note(Struct):
    id: int
    body: str
    author: _User
    system: bool = False


class _Status(Struct):
    id: int
    description: str | None = None


class GitLab:
    def __init__(self, server: str, project: str, token: str) -> None:
        self._api = Rest("GitLab", f"{server}/api/v4", token)
        self._project = f"projects/{quote(project, safe='')}"

    def pulls(self) -> list[Pull]:
        listed = self._api.pages(f"{self._project}/merge_requests?state=opened&per_page=100", MergeRequest)
        return [each.as_pull() for each in listed if each.sha]  # One without commits has nothing to compare.

    def files(self, pull: Pull) -> set[str]:
        diffs = self._api.pages(f"{self._route(pull.number)}/diffs?per_page=30", _Diff)
        return {name for diff in diffs for name in (diff.old_path, diff.new_path)}

    def outcome(self, number: int) -> Outcome | None:
        return _OUTCOMES.get(self._api.get(self._route(number), MergeRequest).state)

    def is_private(self) -> bool:
        return self._api.get(self._project, _Project).visibility == "private"

    def own_comments(self, pull: Pull) -> list[Comment]:
        notes = self._api.pages(f"{self._route(pull.number)}/notes?sort=asc&per_page=100", _Note)
        return [Comment(note.id, note.body) for note in notes if not note.system and note.author == self._me]

    def write_comment(self, pull: Pull, body: str, replaced: Comment | None) -> None:
        if replaced:
            self._api.send("PUT", f"{self._route(pull.number)}/notes/{replaced.id}", {"body": body})
        else:
            self._api.send("POST", f"{self._route(pull.number)}/notes", {"body": body})

    def delete_comment(self, pull: Pull, comment: Comment) -> None:
        self._api.send("DELETE", f"{self._route(pull.number)}/notes/{comment.id}")

    def status_description(self, pull: Pull) -> str | None:
        commit, place = self._place_of_status(pull)
        query = urlencode({"name": STATUS_NAME, **place})
        listed = self._api.pages(f"{self._project}/repository/commits/{commit}/statuses?{query}", _Status)
        newest = max(listed, key=lambda status: status.id, default=None)
        return newest.description if newest else None

    def set_status(self, pull: Pull, status: Status, link: str | None) -> None:
        commit, place = self._place_of_status(pull)
        state = "success" if status.state == "success" else "failed"
        body = {"name": STATUS_NAME, "state": state, "description": status.description, **place}
        self._api.send(
            "POST", f"{self._project}/statuses/{commit}", body | ({"target_url": link} if link else {})
        )

    def _place_of_status(self, pull: Pull) -> tuple[str, dict[str, object]]:
        """Returns the commit, and the fields that choose a pipeline.

        A status is a job in a pipeline. It joins the merge request's own, because a new pipeline would take
        that one's place, and could hide its failure.
        """
        request = self._api.get(self._route(pull.number), MergeRequest)
        pipeline = request.head_pipeline
        if pipeline and pipeline.project_id == request.target_project_id:
            tests_the_merge = pipeline.ref == f"refs/merge-requests/{pull.number}/merge"
            if tests_the_merge or pipeline.sha == pull.head:
                return pipeline.sha, {"ref": pipeline.ref, "pipeline_id": pipeline.id}
        # A fork's branch may have the name of one of the project's own.
        return pull.head, {"ref": pull.head_ref if pull.fork else pull.branch}

    @cached_property
    def _me(self) -> _User:
        return self._api.get("user", _User)

    def _route(self, number: int) -> str:
        return f"{self._project}/merge_requests/{number}"
