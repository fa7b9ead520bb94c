"""A ledger's thread in GitHub Discussions. The caller brings the means of sending a query."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from workreg_contracts.ledger import envelope
from workreg_contracts.ledger.entries import Entry

T = TypeVar("T")

TITLE = "Agent Coordination Ledger"
CATEGORY = "Agent Coordination"

Send = Callable[[str, Mapping[str, str]], dict[str, Any]]
"""Given a query and its variables, the `data` of GitHub's answer. See `data_of`."""

_TRUSTED = ("OWNER", "MEMBER", "COLLABORATOR")
_DEFAULT_WAIT_SECONDS = 60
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


class GitHubError(Exception):
    pass


class Unsure(GitHubError):
    """No usable answer came, so a mutation may or may not have happened."""


class Throttled(GitHubError):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"GitHub's rate limit asks for a wait of {seconds:.0f} s")
        self.seconds = seconds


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
        """Nothing if it is no event. Raises `UnreadableEnvelope` if it is one that does not count."""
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


def data_of(status: int, headers: Mapping[str, str], body: bytes, now: float) -> dict[str, Any]:
    """`headers` are in lower case. A rate limit can come with any status, 200 among them."""
    try:
        answer = dict(json.loads(body))
        errors = [f"{each.get('type') or ''} {each.get('message')}" for each in answer.get("errors") or ()]
    except (ValueError, TypeError, AttributeError):
        answer, errors = {}, []
    complaint = " ".join("; ".join(errors or [str(answer.get("message") or "")]).split())[:300]
    if status == 429 or any(
        sign in complaint.lower() for sign in ("rate_limit", "rate limit", "too quickly")
    ):
        after, reset = headers.get("retry-after", ""), headers.get("x-ratelimit-reset", "")
        if after.isdigit():
            raise Throttled(int(after))
        is_used_up = reset.isdigit() and headers.get("x-ratelimit-remaining", "0") == "0"
        raise Throttled(max(1, int(reset) - now + 1) if is_used_up else _DEFAULT_WAIT_SECONDS)
    if status >= 500 or "something went wrong" in complaint.lower() or (status < 400 and not answer):
        raise Unsure(f"GitHub gave no usable answer (HTTP {status})")
    if errors or status >= 400 or not isinstance(answer.get("data"), dict):
        raise GitHubError(f"GitHub refused: {complaint or f'HTTP {status}'}")
    return dict(answer["data"])


@dataclass(frozen=True)
class Discussions:
    """`repo` ends in `owner/name`. Each method raises `GitHubError`."""

    send: Send
    repo: str

    def repository(self) -> Repository:
        found = self._ask(_REPOSITORY, self._names, "repository")
        categories = _as(list[Category], found["discussionCategories"]["nodes"])
        return Repository(found["id"], found["nameWithOwner"], found["hasDiscussionsEnabled"], categories)

    def viewer(self) -> str:
        return str(self._ask("query { viewer { login } }", {}, "viewer", "login"))

    def thread(self, title: str) -> Thread | None:
        """The oldest with this title, so that those who created one at the same moment agree."""
        for nodes, _ in self._pages(_THREADS, self._names, "repository", "discussions"):
            if found := [each for each in _as(list[Thread], nodes) if each.title.strip() == title.strip()]:
                return min(found, key=lambda thread: thread.created_at)
        return None

    def comments(
        self, thread_id: str, after: str | None = None
    ) -> Iterator[tuple[list[Comment], str | None]]:
        """Page by page, each with the cursor that follows it."""
        for nodes, cursor in self._pages(_COMMENTS, {"id": thread_id}, "node", "comments", after=after):
            yield _as(list[Comment], nodes), cursor

    def enable(self, repository: Repository) -> None:
        self.send(_ENABLE, {"id": repository.id})

    def create(self, repository: Repository, category: Category, title: str, body: str) -> Thread:
        variables = {"repository": repository.id, "category": category.id, "title": title, "body": body}
        return _as(Thread, self._ask(_CREATE, variables, "createDiscussion", "discussion"))

    def post(self, thread: Thread, body: str) -> tuple[str, bool]:
        """The new comment's URL, and whether its author is a member or a collaborator."""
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


def _as(expected: type[T], value: object) -> T:
    try:
        return msgspec.convert(value, expected)
    except msgspec.ValidationError as error:
        raise GitHubError(f"GitHub's answer cannot be read: {error}") from None
