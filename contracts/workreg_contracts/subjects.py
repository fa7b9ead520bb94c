"""NATS subjects. A principal's identity is its place in them, which the broker enforces."""

import hashlib
import re

ID_PATTERN = r"[a-z0-9_-]{1,64}"
_ID = re.compile(ID_PATTERN)


def is_id(text: str) -> bool:
    """Whether `text` can name an organisation, team or principal, and so be one subject token."""
    return _ID.fullmatch(text) is not None


def principal_id(login: str) -> str:
    """Returns the id of a login such as `jane.doe@example.com`, which cannot be a subject token itself.

    The digest keeps apart logins that differ only in what an id cannot hold. An id is returned unchanged.
    """
    login = re.sub("[A-Z]", lambda letter: letter[0].lower(), login.strip())
    if is_id(login):
        return login
    readable = re.sub("[^a-z0-9_]+", "-", login.partition("@")[0])[:40].strip("-") or "person"
    return f"{readable}-{hashlib.sha256(login.encode(errors='replace')).hexdigest()[:10]}"


def command(org: str, principal: str, op: str) -> str:
    return f"work.cmd.{org}.{principal}.{op}"


def inbox_prefix(org: str, principal: str) -> str:
    return f"inbox.{org}.{principal}"


def event(event_type: str, org: str, principal: str) -> str:
    return f"{event_type}.{org}.{principal}"


def feeds(org: str, principal: str) -> list[str]:
    """The subscriptions that bring a principal all of its events."""
    return [event(family, org, principal) for family in ("overlap.*", "work.item.*", "ledger.*")]


def resync(org: str, principal: str) -> str:
    """An empty message says that the database may have lost writes, so hosts send their items again."""
    # It is not among the feeds, whose readers expect every message to be an event with `data`.
    return f"{inbox_prefix(org, principal)}.resync"


def may_publish(org: str, principal: str) -> list[str]:
    return [command(org, principal, "*")]


def may_subscribe(org: str, principal: str) -> list[str]:
    return [f"{inbox_prefix(org, principal)}.>", *feeds(org, principal)]
