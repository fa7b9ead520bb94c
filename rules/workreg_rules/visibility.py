"""Who may see and change an item. Every reply and event is decided here."""

from workreg_rules.model import EntryRow, ItemBrief
from workreg_rules.organisation import Organisation, Principal


def owns(principal: Principal, item: ItemBrief | EntryRow) -> bool:
    """The owner, a key of the owner, or the key that declared it."""
    return principal.owner == item.owner or principal.id == item.declared_by


def may_see(org: Organisation, viewer: Principal, item: ItemBrief | EntryRow) -> bool:
    return owns(viewer, item) or (
        may_read_repo(org, viewer, item.repo) and in_sight(org, viewer, org.principal(item.owner))
    )


def may_read_repo(org: Organisation, viewer: Principal, repo: str) -> bool:
    readers = org.readers.get(org.renamed(repo))
    if readers is None:
        return org.definition.unlisted_repos == "open"
    return (
        f"person:{viewer.owner}" in readers
        or f"key:{viewer.id}" in readers
        or (viewer.team is not None and f"team:{viewer.team}" in readers)
        or (viewer.department is not None and f"department:{viewer.department}" in readers)
    )


def in_sight(org: Organisation, viewer: Principal, owner: Principal) -> bool:
    """Whether the policy shows this owner's work to the viewer. Having no team is not sharing one."""
    reach = org.policy.work_registry_visibility
    return (
        reach == "organisation"
        or (viewer.team is not None and viewer.team == owner.team)
        or (reach == "department" and viewer.department is not None and viewer.department == owner.department)
    )


def globs_count(org: Organisation, item: ItemBrief) -> bool:
    """Patterns from someone who may not read the repository could spell out its file names."""
    return all(may_read_repo(org, org.principal(who), item.repo) for who in (item.owner, item.declared_by))


def own_recipients(org: Organisation, item: ItemBrief) -> list[Principal]:
    """Who is told of an item's overlaps: its owner, and the key that declared it."""
    return [org.principal(who) for who in dict.fromkeys((item.owner, item.declared_by))]
