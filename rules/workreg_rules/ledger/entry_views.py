"""A ledger's entry as one viewer sees it. The caller has checked that the viewer may."""

from msgspec.structs import replace

from workreg_contracts.ledger.entries import Entry
from workreg_contracts.views import Owner
from workreg_rules.model import EntryRow
from workreg_rules.organisation.organisation import Organisation, Principal
from workreg_rules.visibility import owns


def shown(org: Organisation, viewer: Principal, row: EntryRow) -> Entry:
    """Under a narrow policy, what it closed may be hidden from the viewer, and its URL holds an item's id."""
    entry = replace(row.entry, repo=row.repo, owner=Owner(row.owner, org.principal(row.owner).name))
    if owns(viewer, row) or org.policy.work_registry_visibility == "organisation":
        return entry
    return replace(
        entry, released_comment=None, replaces_comment=None, supersedes=(), picks_up=None, earlier_urls=()
    )
