"""Which repositories are an organisation's own. Hooks send it no others, unless a person chooses them."""

from collections.abc import Iterator

from workreg_contracts.paths.repos import ANY_HOST, EVERY_REPO, is_among
from workreg_rules.organisation.definition import Definition

LOCAL_ORG = "local"
"""The organisation of a registry for one machine."""


def patterns(definition: Definition) -> tuple[str, ...]:
    """An alias makes its old name the organisation's too, but not the other repositories of that owner."""
    found = _implied(definition) if definition.repos is None else definition.repos
    aliases = definition.repo_aliases.items()
    return (*found, *(old for old, new in aliases if is_among(new, found) and not is_among(old, found)))


def _implied(definition: Definition) -> list[str]:
    if definition.id == LOCAL_ORG and len(definition.people) <= 1 and not definition.has_provider:
        return [EVERY_REPO]
    return [f"{ANY_HOST}{owner}/*" for owner in sorted({definition.id, *_owners_named(definition)})]


def _owners_named(definition: Definition) -> Iterator[str]:
    names = [
        *(repo for space in definition.spaces.values() for repo in space.repos),
        *(repo for rule in definition.rules for repo in rule.repos),
        *(entry.partition(":")[0] for entries in definition.services.values() for entry in entries),
        *definition.bridge.repos,
        *definition.repo_aliases.values(),
    ]
    yield from (name.split("/")[1] for name in names if "/" in name)
    for trust in definition.sign_in.ci if definition.sign_in else ():
        yield from (pattern.partition("/")[0].lower() for pattern in trust.repos)
