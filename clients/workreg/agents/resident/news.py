"""Turning what is known of a session's checkout into the words that are new to its agent."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from workreg.advice import wording
from workreg.advice.groups import OverlapGroup, grouped, owner_branch
from workreg.advice.text import counted, quoted
from workreg.advice.wording import NOT_CHECKED, status_line
from workreg.agents.resident import follow_ups, whereabouts
from workreg.agents.resident.inbox import Inbox, Party, Told
from workreg.agents.resident.items import SessionItems
from workreg.agents.resident.live_work import LiveWork
from workreg.agents.resident.own_work import of_others
from workreg.agents.resident.participant import Participant
from workreg.agents.resident.shared_checkout import SharedCheckout
from workreg.checkout.git.file_areas import spelled
from workreg.connection.unanswered import NotRenewed
from workreg.sdk.work import left_out
from workreg.sdk.work.default_branch import DefaultBranchChange
from workreg.sdk.work.keeper import Work
from workreg_contracts import reasons
from workreg_contracts.areas import Area
from workreg_contracts.errors import WorkError
from workreg_contracts.privacy.sensitive import sensitive_paths
from workreg_contracts.views import Advisory, HostPolicy, Risk, ShownArea


def _changed_alike(advisory: Advisory) -> list[str]:
    alike = (area.mine for area in advisory.shared_areas or () if area.reason == reasons.SAME_CHANGE)
    return list(dict.fromkeys(area.file for area in alike))


class News:
    """Adds to an inbox what one participant has not been told. It asks git, but never the registry."""

    def __init__(
        self, shared: SharedCheckout, participant: Participant, items: SessionItems, inbox: Inbox
    ) -> None:
        self._shared, self._participant, self._items, self._inbox = shared, participant, items, inbox

    @property
    def _told(self) -> Told:
        return self._inbox.about(self._shared.watcher.root)

    async def add_all(self, live: LiveWork | None) -> None:
        if self._participant.is_left_out:
            self._add_left_out()
            return
        self._add_problem()
        work, found, self._participant.found = self._participant.work, self._participant.found, []
        advisories = [each for each, asked_at, _ in found if not self._told.has_gone_since(each, asked_at)]
        advisories += (work.overlaps if work else None) or ()
        await self._add_warnings(advisories)
        await self._add_same_changes(advisories)
        await self._add_holders()
        await self._add_default_branch()
        self._add_gone_names()
        self._add_not_compared()
        if live:
            follow_ups.tell_intents(live, self._told, self._inbox)
            follow_ups.tell_entries(self._participant, live, self._told, self._inbox)

    async def _add_warnings(self, advisories: Sequence[Advisory]) -> None:
        participant, names = self._participant, self._shared.watcher.local_name
        groups = self._told.adviser.fresh(
            await of_others(advisories, participant, self._items, self._inbox.min_risk)
        )
        if not groups:
            return
        for group in groups:
            self._remember(group, [area.mine.file for area in group.areas], warned=True)
        text = wording.warnings(groups, names, self._whereabouts, overflow_command=None)
        if participant.session.has_several_checkouts:
            text += f"\nThis is about the work in {quoted(str(participant.watcher.root), longest=400)}."
        self._inbox.add(text + self._own_name(), [wording.line_for_person(group, names) for group in groups])

    async def _add_same_changes(self, advisories: Sequence[Advisory]) -> None:
        """Tells of duplicated work once for each other branch, although its risk is too low for a warning."""
        untold = [
            each
            for each in advisories
            if each.other
            and ("same change", owner_branch(each.other)) not in self._told.facts
            and _changed_alike(each)
        ]
        if not untold or self._inbox.min_risk != "medium":
            return
        for each in await of_others(untold, self._participant, self._items, "low"):
            files = _changed_alike(each)
            if each.other and files and self._told.is_new(("same change", owner_branch(each.other))):
                self._inbox.add(wording.same_change(each.other, files))

    async def _add_holders(self) -> None:
        results, self._participant.holders = self._participant.holders, []
        lines, visible = [], []
        for advisory, asked_at, files in results:
            if self._told.has_gone_since(advisory, asked_at):
                self._participant.unchecked_reads.update(files)  # It may have left only other files.
            elif not advisory.restricted:
                visible.append(advisory)
            elif new := [file for file in files if self._told.is_new(("hidden", file))]:
                lines.append(wording.holder(OverlapGroup(None, [advisory]), new, "", self._local_name))
        for group in grouped(
            await of_others(visible, self._participant, self._items, "medium", reading=True)
        ):
            party = self._told.parties.get(group.owner_branch) if group.owner_branch else None
            held = dict.fromkeys(area.mine.value for area in group.areas)
            if new := [file for file in held if not (party and file in party.files)]:
                self._remember(group, new, warned=False)
                lines.append(wording.holder(group, new, self._whereabouts(group), self._local_name))
        if lines:
            self._inbox.add(wording.holders(lines))

    def _remember(self, group: OverlapGroup, files: Sequence[str], *, warned: bool) -> None:
        if group.owner_branch and (other := group.strongest.other):
            party = self._told.parties.setdefault(group.owner_branch, Party(other))
            party.other, party.warned = other, party.warned or warned
            party.files.update(files)
            intents = (member.other.intent for member in group.members if member.other)
            self._told.facts.update(("intent", group.owner_branch, intent) for intent in intents)

    def _whereabouts(self, group: OverlapGroup) -> str:
        sides = [member.other for member in group.members if member.other]
        snapshot = self._shared.watcher.snapshot
        if not (sides and snapshot):
            return ""
        theirs = (area.theirs for area in group.areas if area.theirs.kind in ("path", "symbol"))
        files = list(dict.fromkeys(area.file for area in theirs))
        local = next(filter(None, (self._items.local_work(side.item_id) for side in sides)), None)
        return whereabouts.describe(sides, local, snapshot, files)

    def _own_name(self) -> str:
        """Tells an agent once how others see it, and how it can say more."""
        session, work = self._participant.session, self._participant.work
        name = wording.short_name(work.item) if work and work.item else None
        if not (name and session.has_hooks and self._told.is_new("own name")):
            return ""
        script = Path(sys.executable).with_name("workreg")  # A host's shell may have a PATH of its own.
        program = shlex.quote(str(script)) if script.exists() else "workreg"
        command = "" if session.intent else f" `{program} start -m TEXT` tells them what it is for."
        return f"\nOthers know this work as {name}.{command}"

    def _local_name(self, value: str) -> str | None:
        return self._shared.default_branch.reader.local_name(value) or self._shared.watcher.local_name(value)

    async def _add_default_branch(self) -> None:
        snapshot, work = self._shared.watcher.snapshot, self._participant.work
        if snapshot is None:
            return
        held: dict[str, set[Area]] = {}
        for area in work.content.observed_areas if work else ():
            held.setdefault(area.file, set()).add(area.name_only)
        policy = self._participant.session.client.policy.last
        changes = await self._shared.default_branch.of([*held, *self._told.read], snapshot, policy)
        edited, read = {}, {}
        for file, (ref, areas) in changes.items():
            whole = Area("path", file)
            same = [area for area in areas if file in held and (area == whole or held[file] & {area, whole})]
            if new := [area for area in same if self._told.is_new(("edited on default", area))]:
                edited[file] = DefaultBranchChange(ref, new)
                self._told.facts.update(("read on default", area) for area in areas)
            elif file in self._told.read and (
                new := [area for area in areas if self._told.is_new(("read on default", area))]
            ):
                read[file] = DefaultBranchChange(ref, new)
        for found in filter(None, (edited, read)):
            ref = next(iter(found.values())).ref
            command = whereabouts.diff_command(
                "HEAD", ref, [file for file in found if found[file].ref == ref]
            )
            shown = [ShownArea(area.kind, area.value) for change in found.values() for area in change.areas]
            branch, is_edit = snapshot.default_branch or "", found is edited
            text = wording.changed_on_default(branch, shown, command, self._local_name, edited=is_edit)
            self._inbox.add(text, [text.partition(" To see it: `")[0]] if is_edit else [])

    def _add_gone_names(self) -> None:
        work, names = self._participant.work, self._shared.watcher.names.found
        if not (work and names):
            return
        held = {area.file for area in work.content.observed_areas}
        mine = (each for each in names.broken if spelled(each.file) in held)
        if new := [each for each in mine if self._told.is_new(("gone", each.file, each.name))]:
            self._inbox.add(text := wording.gone_from_default(new), [text])

    def _add_left_out(self) -> None:
        snapshot, org = self._shared.watcher.snapshot, self._participant.session.client.profile.org
        is_working = self._participant in self._shared.participants
        if snapshot and is_working and self._told.is_new("left out") and left_out.is_news(snapshot.repo, org):
            self._inbox.add(text := wording.left_out(snapshot.repo, org), [text])

    def _add_problem(self) -> None:
        """Says so once for each outage."""
        work = self._participant.work
        if self._shared.watcher.problem and not self._shared.watcher.was_removed:
            cause = f"git cannot read the checkout: {quoted(str(self._shared.watcher.problem))}"
        elif not (work and work.problem):
            self._told.facts.discard("problem")
            return
        elif isinstance(work.problem, NotRenewed):
            cause = f"of its sign-in: {quoted(work.problem.message, longest=400)}"
        elif isinstance(work.problem, WorkError) and work.problem.retryable:
            cause = "the registry is unavailable"
        elif isinstance(work.problem, WorkError):
            cause = f"the registry refuses it: {quoted(work.problem.message)}"
        else:
            cause = f"of an error: {quoted(str(work.problem))}"
        if self._told.is_new("problem"):
            self._inbox.shown.discard(text := wording.not_checked(cause))
            self._inbox.add(text, [text])

    def _add_not_compared(self) -> None:
        """Says so once for each cause, so that silence is not taken for the absence of overlaps."""
        snapshot, work = self._shared.watcher.snapshot, self._participant.work
        if not (snapshot and work and work.item and self._participant.session.has_hooks):
            return
        causes = {f"git {note}": quoted(note, longest=400) for note in snapshot.notes}
        count = work.item.sensitive_areas_dropped
        if (
            count
            and self._told.is_new(("sensitive areas", count))
            and (dropped := self._without_a_hash(work, count))
        ):
            causes["sensitive"] = (
                f"the registry dropped {counted(dropped, 'sensitive area')}, "
                "which the organisation's policy `hash_only` would compare"
            )
        if crowded := work.item.crowded_areas:
            causes["crowded"] = (
                f"so many others hold {counted(crowded, 'area')} that some of them were left out"
            )
        if folders := snapshot.rolled_up.intersection(
            f"{area.value}/" for area in work.content.observed_areas
        ):
            causes["untracked"] = (
                f"a great many untracked files were rolled up into {counted(len(folders), 'folder')}"
            )
        if (names := self._shared.watcher.names.found) and names.notes:
            causes["names"] = quoted(names.notes[0], longest=400)
        if work.notes:
            causes["fitted"] = quoted(work.notes[0], longest=400)
        if new := [text for cause, text in causes.items() if self._told.is_new(("not compared", cause))]:
            self._inbox.add(wording.not_compared(new))

    def _without_a_hash(self, work: Work, count: int) -> int:
        """Returns how many of the work's sensitive areas are not even compared by their hashes."""
        policy = self._participant.session.client.policy.last or HostPolicy()
        if policy.hashes_secrets:
            return 0
        sensitive, content = sensitive_paths(policy.sensitive_paths), work.content
        areas = (*content.declared_areas, *content.observed_areas)
        code = {area.file for area in areas if sensitive.is_only_source_code(area, observed=True)}
        return max(0, count - len(code))


async def line(shared: SharedCheckout, items: SessionItems, min_risk: Risk) -> str | None:
    """Returns the status line for all sessions in a checkout, or `None` if there is none."""
    overlaps: list[Advisory] = []
    for participant in list(shared.participants):
        if participant.is_left_out:
            return ""
        if not participant.work or shared.problem_of(participant) or participant.work.overlaps is None:
            return NOT_CHECKED
        overlaps += await of_others(participant.work.overlaps, participant, items, min_risk)
    return status_line(overlaps, min_risk) if shared.participants else None
