"""Reading and posting the comments of a ledger's thread in GitHub Discussions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from workreg_adapters.github.transport import GitHubError, converted
from workreg_contracts.ledger import envelope
from workreg_contracts.ledger.entries import Entry

Send = Callable[[str, Mapping[str, str]], dict[str, Any]]
"""A function of `transport` that takes a query and its variables, and returns the answer's `data`."""

_TRUSTED = ("OWNER", "MEMBER", "COLLABORATOR")
_THREAD = "id url title createdAt category { id name slug }"
_PAGE = "pageInfo { hasNextPage endCursor }"

_REPOSITORY = """query($owner: String!, $name: String!) { repository(owner: $owner, name: $name) {
    id nameWithOwner hasDiscussionsEnabled discussionCategories(first: 100) { nodes { id name slug } } } }"""
_THREADS = f"""query($owner: String!, $name: String!, $after: String) {{
    repository(owner: $owner, name: $name) {{
    discussions(first: 100, after: $after, orderBy: {{field: CREATED_AT, direction: ASC}}) {{
        nodes {{ {_THREAD} }} {_PAGE} }} }} }}"""
_COMMENTS = f"""query($id: ID!, $after: String) {{ node(id: $id) {{ ... on Discussion {{
    comments(first: 100, after: $after) {{
        nodes {{ url body bodyText createdAt lastEditedAt authorAssociation author {{ login }} }}
        {_PAGE} }} }} }} }}"""
_ENABLE = """mutation($id: ID!) {
    updateRepository(input: {repositoryId: $id, hasDiscussionsEnabled: true}) { repository { id } } }"""
_CREATE = f"""mutation($repository: ID!, $category: ID!, $title: String!, $body: String!) {{
    createDiscussion(
        input: {{repositoryId: $repository, categoryId: $category, title: $title, body: $body}}) {{
        discussion {{ {_THREAD} }} }} }}"""
_POST = """mutation($id: ID!, $body: String!) {
    addDiscussionComment(input: {discussionId: $id, body: $body}) { comment { url authorAssociation } } }"""


class Node(Struct, frozen=True, rename="camel"):
    pass


class Category(Node, frozen=True):
    id: str
    name: str
    slug: str

    def is_called(self, name: str) -> bool:
        return name.strip().casefold() in (self.name.casefold(), self.slug.casefold())


class Thread(Node, frozen=True):
    id: str
    url: str
    title: str
    created_at: datetime
    category: Category


class _Author(Node, frozen=True):
    login: str


class Comment(Node, frozen=True):
    url: str
    body: str
    created_at: datetime
    author_association: str
    body_text: str = ""
    last_edited_at: datetime | None = None
    author: _Author | None = None

    @property
    def is_trusted(self) -> bool:
        return self.author_association in _TRUSTED

    def entry(self, *, trust_anyone: bool = False) -> Entry | None:
        """Returns `None` for an ordinary comment.

        Raises `UnreadableEnvelope` for an event that is malformed, or whose author is not trusted.
        """
        event = envelope.parse(self.body)
        if event is None:
            return None
        if not (trust_anyone or self.is_trusted):
            raise envelope.UnreadableEnvelope("its author is neither a member nor a collaborator")
        author = self.author.login if self.author else "ghost"
        return Entry(**msgspec.structs.asdict(event), url=self.url, created_at=self.created_at, author=author)


class Repository(NamedTuple):
    id: str
    name: str
    has_discussions: bool
    categories: list[Category]


@dataclass(frozen=True)
class Discussions:
    """The Discussions of `repo`, whose name ends in `owner/name`. Each method raises `GitHubError`."""

    send: Send
    repo: str

    def repository(self) -> Repository:
        found = self._ask(_REPOSITORY, self._names, "repository")
        categories = converted(list[Category], found["discussionCategories"]["nodes"])
        return Repository(found["id"], found["nameWithOwner"], found["hasDiscussionsEnabled"], categories)

    def viewer(self) -> str:
        return str(self._ask("query { viewer { login } }", {}, "viewer", "login"))

    def thread(self, title: str) -> Thread | None:
        """Returns the oldest thread with this title, so that two who create one at once agree on it."""
        for nodes, _ in self._pages(_THREADS, self._names, "repository", "discussions"):
            if found := [
                each for each in converted(list[Thread], nodes) if each.title.strip() == title.strip()
            ]:
                return min(found, key=lambda thread: thread.created_at)
        return None

    def comments(
        self, thread_id: str, after: str | None = None
    ) -> Iterator[tuple[list[Comment], str | None]]:
        """Yields each page of comments with the cursor that follows it."""
        for nodes, cursor in self._pages(_COMMENTS, {"id": thread_id}, "node", "comments", after=after):
            yield converted(list[Comment], nodes), cursor

    def enable(self, repository: Repository) -> None:
        self.send(_ENABLE, {"id": repository.id})

    def create(self, repository: Repository, category: Category, title: str, body: str) -> Thread:
        variables = {"repository": repository.id, "category": category.id, "title": title, "body": body}
        return converted(Thread, self._ask(_CREATE, variables, "createDiscussion", "discussion"))

    def post(self, thread: Thread, body: str) -> tuple[str, bool]:
        """Returns the new comment's URL, and whether its author is a member or a collaborator."""
        comment = self._ask(_POST, {"id": thread.id, "body": body}, "addDiscussionComment", "comment")
        return str(comment["url"]), comment.get("authorAssociation", _TRUSTED[0]) in _TRUSTED

    @property
    def _names(self) -> dict[str, str]:
        return dict(zip(("owner", "name"), self.repo.split("/")[-2:], strict=True))

    def _ask(self, query: str, variables: Mapping[str, str], *path: str) -> Any:
        found: Any = self.send(query, variables)
        for key in path:
            if (found := found.get(key)) is None:
                raise GitHubError(f"GitHub's answer has no {key}")
        return found

    def _pages(
        self, query: str, variables: Mapping[str, str], *path: str, after: str | None = None
    ) -> Iterator[tuple[list[Any], str | None]]:
        while True:
            page = self._ask(query, {**variables, **({"after": after} if after else {})}, *path)
            after = page["pageInfo"]["endCursor"] or after
            yield list(filter(None, page["nodes"])), after
            if not page["pageInfo"]["hasNextPage"]:
                return
