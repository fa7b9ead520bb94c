"""`declare`: starts an item, once for each idempotency key."""

import uuid

import msgspec

from workreg_contracts import limits
from workreg_contracts.errors import Code, WorkError
from workreg_contracts.paths.repos import canonical_repo
from workreg_contracts.replies import WriteReply
from workreg_contracts.requests import Declare
from workreg_rules.items import item_views, validation
from workreg_rules.items.hashing import in_slots
from workreg_rules.items.life import Edit, FixedFields, MutableFields
from workreg_rules.model import AreaList, ItemRow, WholeItem
from workreg_store.database import Connection
from workreg_store.items import items, life
from workreg_workers.services import Call


async def declare(call: Call, request: Declare) -> WriteReply:
    org, caller, services = call.org, call.caller, call.services
    owner, author = _owner_and_author(call, request)
    repo = validation.clean_repo(org, request.repo)
    intent = validation.clean_intent(org, request.intent)
    url = validation.clean_url(request.work_item_url)
    declared = await call.clean_areas(request.declared_areas or [], "declaredAreas")
    observed = await call.clean_areas(request.observed_areas or [], "observedAreas")
    names = await call.clean_names(request.names)
    implied = await call.implied(repo, declared.hashed + observed.hashed)

    hasher = await services.keyring.hasher(org)
    cleaned = msgspec.structs.replace(
        request,
        repo=canonical_repo(request.repo, org.definition.default_host),
        work_item_url=url,
        declared_areas=declared.named,
        observed_areas=observed.named,
        names=None,
    )
    fingerprint = hasher.digest(
        "declare", *(msgspec.json.encode(part).decode() for part in (cleaned, *names))
    )
    fields = MutableFields(
        branch=request.branch or None,
        base_commit=request.base_commit or None,
        intent=intent,
        work_item_url=url,
        status="active",
        declared=in_slots(declared.hashed, AreaList()),
        observed=in_slots(observed.hashed, AreaList()),
        declared_sensitive=declared.sensitive_count,
        observed_sensitive=observed.sensitive_count,
        unlisted=in_slots(names + implied, AreaList()),
        target=request.target or None,
        built_on=tuple(request.built_on or ()),
    )

    async def write(conn: Connection) -> tuple[WholeItem, bool]:
        parent = await _parent(conn, call, request.parent_id, owner)
        item_id = str(uuid.uuid4())
        fixed = FixedFields(
            id=item_id,
            org=org.id,
            repo=repo,
            kind=request.kind,
            owner=owner,
            declared_by=caller.id,
            idempotency_key=request.idempotency_key,
            fingerprint=fingerprint,
            agent_id=request.agent.id if request.agent else None,
            agent_app=request.agent.app if request.agent else None,
            parent_id=parent.id if parent else None,
            parent_repo=parent.repo if parent else None,
            root_id=parent.root_id if parent else item_id,
            author=author,
        )
        edit = Edit(None, fields)
        await services.quotas.require_room(conn, org.id, caller.id, edit.growth)
        while True:
            if row := await life.declare(conn, fixed, edit, services.settings.ttl):
                services.wake_recompute(org.id, row.repo)
                return fields.of_row(row), True
            earlier = await items.find_whole(conn, org.id, caller.id, request.idempotency_key, is_key=True)
            if earlier and earlier.row.fingerprint != fingerprint:
                raise WorkError(Code.IDEMPOTENCY_CONFLICT, "idempotencyKey: it was used with another body")
            if earlier:
                return earlier, False
            if not await life.has_room(conn, org.id, caller.id):
                most = limits.LIVE_ITEMS_PER_PRINCIPAL
                raise WorkError(Code.TOO_LARGE, f"a principal may have up to {most} live items; finish some")

    item, applied = await items.abandoning_expired(services.db, write)
    return WriteReply(item_views.whole(org, caller, item, services.settings.ttl), applied)


def _owner_and_author(call: Call, request: Declare) -> tuple[str, str | None]:
    """A branch item belongs to its author if that is a known person. Otherwise it keeps the author's name."""
    if request.kind == "branch" and "ci" not in call.caller.roles:
        raise WorkError(Code.FORBIDDEN, "kind: a branch item needs the role ci")
    if request.kind == "branch" and not request.branch:
        raise WorkError(Code.INVALID, "branch: a branch item needs one")
    if request.kind != "branch" and request.author:
        raise WorkError(Code.INVALID, "author: only a branch item has one")
    person = request.author and call.org.person_known_as(request.author)
    return (person, None) if person else (call.caller.owner, request.author)


async def _parent(conn: Connection, call: Call, ref: str | None, owner: str) -> ItemRow | None:
    if ref is None:
        return None
    parent = call.visible(await items.find(conn, call.org.id, call.caller.id, ref), "parentId")
    if parent.owner != owner:
        raise WorkError(Code.FORBIDDEN, "parentId: a parent must have the same owner")
    return parent
