"""Refusing an organisation's file that removes so much that it has probably been cut short."""

from collections.abc import Collection, Set
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from workreg_rules.model import OrgRow
from workreg_rules.organisation.definition import Definition
from workreg_rules.organisation.organisation import Organisation
from workreg_workers.failure import Failure

_NAMES_SHOWN = 5
_LARGEST_SHARE = 0.25


def require_few(
    stored: OrgRow, definition: Definition, gone: Set[str], usual: int, allowed: int | None
) -> None:
    """`gone` have left the file. A number that is `allowed` overrides the `usual` one and any share."""
    removed, spaces, is_large_share = set(gone), set[str](), False
    with suppress(ValueError):  # A stored file that cannot be read admits nobody.
        old = Organisation(stored)
        text, names = msgspec.json.encode(definition).decode(), stored.names | definition.names
        new = Organisation(replace(stored, definition=text, names=names))
        active = [each for each in old.principals.values() if each.active]
        # People who have only signed in count too. A person's keys add nothing to the share.
        removed |= {each.id for each in active if not new.principal(each.id).active}
        holders = {each.id for each in active if each.owner == each.id}
        spaces = old.definition.spaces.keys() - definition.spaces.keys()
        spaces = spaces if _is_large_share(spaces, old.definition.spaces.keys()) else set()
        is_large_share = _is_large_share(removed & holders, holders)
    count = len(removed) + len(spaces)
    what = [
        f"{len(ids)} {kind} ({_listed(ids)})"
        for ids, kind in ((removed, "people and keys"), (spaces, "spaces"))
        if ids
    ]
    if count > (limit := usual if allowed is None else allowed):
        cause, remedy = f"the limit is {limit}", " or raise WORKREG_MAX_REMOVALS"
    elif allowed is None and (is_large_share or spaces):
        cause, remedy = "that is a large share", ""
    else:
        return
    raise Failure(
        f"this file removes {' and '.join(what)}, and {cause}, so nothing was changed. "
        f"If the file is whole, pass --max-removals {count}{remedy}"
    )


def _is_large_share(part: Set[str], whole: Set[str]) -> bool:
    return len(part) > max(1, _LARGEST_SHARE * len(whole)) or bool(part and part == whole)


def _listed(ids: Collection[str]) -> str:
    return ", ".join(sorted(ids)[:_NAMES_SHOWN]) + (", ..." if len(ids) > _NAMES_SHOWN else "")
