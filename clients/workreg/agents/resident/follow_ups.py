"""Keeping an agent up to date on work that it was told of, and on the ledger's entries for its files."""

import time
from contextlib import suppress

from workreg.advice import wording
from workreg.advice.groups import OwnerBranch, owner_branch
from workreg.agents.resident import lookups
from workreg.agents.resident.inbox import Inbox, Party, Told
from workreg.agents.resident.live_work import LiveWork
from workreg.agents.resident.participant import Participant
from workreg.agents.resident.shared_checkout import SharedCheckout
from workreg_contracts.areas import Area
from workreg_contracts.errors import WorkError
from workreg_contracts.ledger.entries import Entry
from workreg_contracts.matching import overlapping


async def look(shared: SharedCheckout, participant: Participant, live: LiveWork, inbox: Inbox) -> None:
    """Asks the registry about whatever may have changed since the agent was told."""
    if participant.registry_is_failing:
        return
    told = inbox.about(shared.watcher.root)
    await live.refresh()
    overlaps = (participant.work.overlaps if participant.work else None) or ()
    still_open = {
        owner_branch(each.other) for each in overlaps if each.other and each.reaches(inbox.min_risk)
    }
    for key, party in list(told.parties.items()):
        version = live.versions.get(party.other.item_id)
        if key in still_open:
            party.confirmed_at = 0
        elif party.confirmed_at < live.read_at and (party.warned or version != party.version):
            party.confirmed_at, party.version = time.monotonic(), version
            await _confirm(key, party, participant, told, inbox)
    unchecked, participant.unchecked_reads = participant.unchecked_reads, set()
    others = {
        item_id: version for item_id, version in live.versions.items() if item_id != participant.item_id
    }
    if others != told.other_versions:
        # Someone may have begun on a file since it was read.
        told.other_versions = others
        unchecked |= set(told.read).difference(*(party.files for party in told.parties.values()))
    if unchecked:
        await lookups.check_reads(shared, participant, sorted(unchecked))


async def _confirm(
    key: OwnerBranch, party: Party, participant: Participant, told: Told, inbox: Inbox
) -> None:
    """Tells the agent once if the party is gone. An ended item may only have passed its files to another."""
    areas, names = [Area("path", file) for file in party.files], []
    if party.warned:
        if participant.work is None:
            return
        content = participant.work.content
        held = (*content.declared_areas, *content.observed_areas)
        areas = [area for area in held if area.file in party.files]
        names = [each for each in content.names or () if each.area.file in party.files]
    if (found := await lookups.check(participant, areas, names=names)) is None:
        party.version = None
        return
    for advisory in found:
        risky = advisory.reaches(inbox.min_risk if party.warned else "medium")
        if advisory.other and owner_branch(advisory.other) == key and risky:
            party.other = advisory.other
            return
    outcome = None
    with suppress(WorkError):
        outcome = (await participant.session.client.get(party.other.item_id)).outcome
    async with participant.session.wording:  # A warning that is being put into words must come first.
        if told.parties.pop(key, None):
            told.gone_at[key] = time.monotonic()
            told.adviser.forget(key)
            for file in party.files:
                told.read.pop(file, None)
            inbox.shown.clear()
            inbox.add(wording.follow_up(party.other, sorted(party.files), outcome))


def tell_intents(live: LiveWork, told: Told, inbox: Inbox) -> None:
    for key, party in told.parties.items():
        intent = live.intents.get(party.other.item_id)
        # The default intent is the branch's name, which says nothing more.
        if intent and intent != party.other.branch and told.is_new(("intent", key, intent)):
            inbox.add(wording.new_intent(party.other, intent))


def tell_entries(participant: Participant, live: LiveWork, told: Told, inbox: Inbox) -> None:
    """A blocker or a handoff has no files of its own. It concerns those of its context's claim."""
    snapshot = participant.watcher.snapshot
    untold = [entry for entry in live.entries if ("entry", entry.url) not in told.facts]
    if not untold or snapshot is None:
        return
    branches = {snapshot.branch, *(key.branch for key in told.parties)} - {None, snapshot.default_branch}
    item_ids = {party.other.item_id for party in told.parties.values()}
    for entry in live.entries:
        if (
            entry.item_id in item_ids
            or not branches.isdisjoint((entry.branch, entry.context_id))
            or _covers(entry, told)
        ):
            told.facts.add(("context", entry.context_id))
    concerning = [
        entry
        for entry in untold
        if ("context", entry.context_id) in told.facts
        and told.is_new(("entry", entry.url))
        and (not entry.is_claim or entry.note or entry.next)  # The rest of a claim is told as an overlap.
        and not _may_be_own(entry, participant, live)
    ]
    if concerning:
        inbox.add(wording.ledger_entries(concerning))


def _covers(entry: Entry, told: Told) -> bool:
    """Only an entry that has no item needs this, since the registry matches the others itself."""
    if entry.item_id or not entry.scope:
        return False
    return bool(
        overlapping(entry.scope.areas, (Area("path", file) for file in told.read), theirs_observed=True)
    )


def _may_be_own(entry: Entry, participant: Participant, live: LiveWork) -> bool:
    """Returns whether the user made the entry for this branch while this session was running."""
    session, snapshot = participant.session, participant.watcher.snapshot
    if entry.owner != session.client.policy.owner or entry.created_at.timestamp() < session.root.started_at:
        return False
    claims = (each for each in live.entries if each.is_claim and each.context_id == entry.context_id)
    branches = {entry.branch or entry.context_id, *(claim.branch for claim in claims)}
    return snapshot is not None and snapshot.branch in branches
