"""GitHub, through the `gh` command."""

from functools import cached_property

from msgspec import Struct

from workreg.ci.forges.forge import STATUS_NAME, Pull
from workreg.ci.forges.github_routes import GitHubRoutes, User
from workreg_adapters.github.transport import GhCommand, converted

_STATUSES = """query($owner: String!, $name: String!, $context: String!, $after: String) {
    repository(owner: $owner, name: $name) { pullRequests(states: OPEN, first: 100, after: $after) {
        nodes {
            number
            commits(last: 1) { nodes { commit { oid status { context(name: $context) { description } } } } }
            timelineItems(last: 1, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT, COMMENT_DELETED_EVENT]) {
                nodes { ... on Node { id } } } }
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

    def last_upset(self, pull: Pull) -> str | None:
        return self._listed[1].get(pull.number)

    def status_description(self, pull: Pull) -> str | None:
        return self._listed[0].get(pull.head)

    @cached_property
    def _listed(self) -> tuple[dict[str, str], dict[int, str]]:
        """Returns the descriptions by commit, and the upsets by number.

        It reads a hundred pull requests at once, as a workflow has only 1,000 calls an hour.
        """
        owner, _, name = self._project.partition("/")
        variables, descriptions, upsets = {"owner": owner, "name": name, "context": STATUS_NAME}, {}, {}
        while True:
            page = self._gh.graphql(_STATUSES, variables)["repository"]["pullRequests"]
            for pull in page["nodes"]:
                upsets[pull["number"]] = "".join(
                    each["id"] for each in pull["timelineItems"]["nodes"] if each
                )
                for commit in (last["commit"] for last in pull["commits"]["nodes"]):
                    if commit["status"] and commit["status"]["context"]:
                        descriptions[commit["oid"]] = commit["status"]["context"]["description"]
            if not page["pageInfo"]["hasNextPage"]:
                return descriptions, upsets
            variables["after"] = page["pageInfo"]["endCursor"]
