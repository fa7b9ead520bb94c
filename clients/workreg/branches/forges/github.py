"""GitHub, through the `gh` command."""

from functools import cached_property

from msgspec import Struct

from workreg.branches.forges.forge import STATUS_NAME, Pull
from workreg.branches.forges.github_routes import GitHubRoutes, User
from workreg_adapters.github.transport import GhCommand, converted

_STATUSES = """query($owner: String!, $name: String!, $context: String!, $after: String) {
    repository(owner: $owner, name: $name) { pullRequests(states: OPEN, first: 100, after: $after) {
        nodes { commits(last: 1) { nodes { commit {
            oid status { context(name: $context) { description } } } } } }
        pageInfo { hasNextPage endCursor } } } }"""


class _Repository(Struct):
    private: bool
    visibility: str = "private"


class GitHub(GitHubRoutes):
    def __init__(self, host: str | None, project: str) -> None:
        self._gh, self._project = GhCommand(host), project
        super().__init__(self._gh, project)

    def _ask_own_login(self) -> str:
        """The REST route for this refuses a workflow's token."""
        return converted(User, self._gh.graphql("query { viewer { login } }", {}).get("viewer")).login

    def is_private(self) -> bool:
        """A whole enterprise can read an internal repository, which GitHub also calls private."""
        repository = self._gh.get(self._repo, _Repository)
        return repository.private and repository.visibility == "private"

    def status_description(self, pull: Pull) -> str | None:
        return self._descriptions.get(pull.head)

    @cached_property
    def _descriptions(self) -> dict[str, str]:
        """Reads a hundred pull requests' statuses at once, as a workflow has only 1,000 calls an hour."""
        owner, _, name = self._project.partition("/")
        variables, found = {"owner": owner, "name": name, "context": STATUS_NAME}, {}
        while True:
            page = self._gh.graphql(_STATUSES, variables)["repository"]["pullRequests"]
            for commit in (last["commit"] for pull in page["nodes"] for last in pull["commits"]["nodes"]):
                if commit["status"] and commit["status"]["context"]:
                    found[commit["oid"]] = commit["status"]["context"]["description"]
            if not page["pageInfo"]["hasNextPage"]:
                return found
            variables["after"] = page["pageInfo"]["endCursor"]
