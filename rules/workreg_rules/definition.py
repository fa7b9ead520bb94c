"""The shape of an organisation's file, which is also how it is stored."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from workreg_contracts.ledger.entries import TITLE

Role = Literal["auditor", "ci"]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Policy(Section, frozen=True):
    work_registry: Literal["on", "off"] = "on"
    work_registry_visibility: Literal["organisation", "department", "team"] = "organisation"
    work_registry_sensitive_paths: Literal["drop", "hash_only"] = "drop"
    work_registry_line_ranges: Literal["off", "on"] = "off"

    @property
    def keeps_secret_hashes(self) -> bool:
        return self.work_registry_sensitive_paths == "hash_only"

    @property
    def keeps_lines(self) -> bool:
        return self.work_registry_line_ranges == "on"


class Team(Section, frozen=True):
    department: str | None = None


class Person(Section, frozen=True):
    name: str | None = None
    team: str | None = None
    roles: list[Role] = []
    aliases: list[str] = []


class Key(Section, frozen=True):
    name: str | None = None
    owner: str | None = None
    team: str | None = None
    roles: list[Role] = []


class Space(Section, frozen=True):
    repos: list[str] = []
    readers: list[str] = []


class Bridge(Section, frozen=True):
    """Repositories whose ledger on GitHub is imported, from the thread with this title."""

    repos: list[str] = []
    title: str = TITLE
    trust: Literal["collaborators", "anyone"] = "collaborators"


class Definition(Section, frozen=True):
    id: str
    audit_hot_days: Annotated[int, Meta(ge=0, le=36_500)] = 90
    default_host: str = "github.com"
    unlisted_repos: Literal["open", "closed"] = "open"
    dlp_patterns: list[str] = []
    dlp_common_tokens: bool = True
    sensitive_paths: list[str] = []
    policy: Policy = Policy()
    teams: dict[str, Team] = {}
    people: dict[str, Person] = {}
    keys: dict[str, Key] = {}
    repo_aliases: dict[str, str] = {}
    spaces: dict[str, Space] = {}
    bridge: Bridge = Bridge()

    @property
    def names(self) -> dict[str, str]:
        """The name to show for each principal."""
        principals: dict[str, Person | Key] = {**self.people, **self.keys}
        return {id_: principal.name or id_ for id_, principal in principals.items()}
