"""Signs a person in, by an authorization code or by a device code."""

import secrets
import time
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.sign_in import Completion, Grant, Granted, Start, Started
from workreg_rules.model import NewAuditEntry
from workreg_rules.organisation import members as rules
from workreg_rules.organisation.sign_in import Claims, text_of
from workreg_store import audit
from workreg_store.access import devices, orgs, sign_ins
from workreg_workers.roles.signer import sessions
from workreg_workers.roles.signer.issuing import Signer
from workreg_workers.roles.signer.provider import GrantRefused, Provider, StillWaiting, Tokens

_BROWSER_SECONDS = 10 * 60


def _random() -> str:
    return secrets.token_urlsafe(32)


class _Attempt(Struct, frozen=True, tag="attempt"):
    """The caller holds it sealed, so that starting a sign-in, which anyone may do, stores nothing."""

    org: str
    method: Literal["browser", "device", "board"]
    device: str
    state: str
    expires_at: float
    device_code: str | None = None
    nonce: str = field(default_factory=_random)
    verifier: str = field(default_factory=_random)


async def start(signer: Signer, request: Start) -> Started:
    if (request.method == "browser") != (request.port is not None):
        raise WorkError(Code.INVALID, "port: the method `browser` needs one, and no other takes one")
    org = await signer.organisation(request.org, "issuer")
    provider, settings = signer.provider_of(org)
    # The gateway reads the port from the state, to know where the provider's answer goes.
    state = f"{_random()}.{request.port}" if request.port else _random()
    attempt = _Attempt(org.id, request.method, request.device, state, time.time() + _BROWSER_SECONDS)
    if request.method != "device":
        url = await signer.in_thread(
            provider.authorization_url, settings, signer.callback_url, state, attempt.nonce, attempt.verifier
        )
        return Started(url, signer.seal(attempt), state, _BROWSER_SECONDS)
    code = await signer.in_thread(provider.start_device, settings)
    attempt = replace(
        attempt, device_code=code.pop("device_code"), expires_at=time.time() + code["expires_in"]
    )
    return Started(attempt=signer.seal(attempt), state=state, **code)


async def finish(signer: Signer, request: Completion) -> Granted:
    attempt = signer.unseal(request.attempt, _Attempt)
    if attempt is None or attempt.expires_at < time.time():
        raise WorkError(Code.UNAUTHENTICATED, "this sign-in has expired; start again")
    async with signer.services.db.connection() as conn:
        # A provider that saw the code again would also revoke the session that the code began.
        if await sign_ins.is_spent(conn, attempt.state):
            raise _replayed()
        provider, _ = signer.provider_of(await signer.services.organisations.current(conn, attempt.org))
    try:
        tokens = await _redeem(signer, provider, attempt, request.answer)
    except StillWaiting as waiting:
        return Granted(status="slow_down" if waiting.too_fast else "pending")
    identity = await signer.in_thread(
        provider.verified, tokens, None if attempt.device_code else attempt.nonce
    )
    claims = await signer.in_thread(provider.with_user_info, tokens, identity)
    return await _admit(
        signer, attempt, sessions.ProviderSession(tokens.get("refresh_token"), dict(identity)), claims
    )


async def _redeem(signer: Signer, provider: Provider, attempt: _Attempt, answer: dict[str, str]) -> Tokens:
    if attempt.device_code:
        return await signer.in_thread(provider.redeem_device_code, attempt.device_code)
    if answer.get("state") != attempt.state:
        raise WorkError(Code.UNAUTHENTICATED, "the answer's state is not that of this sign-in")
    if answer.get("iss", provider.issuer) != provider.issuer:
        raise WorkError(
            Code.UNAUTHENTICATED, "the answer's issuer is not the organisation's identity provider"
        )
    if not answer.get("code"):
        raise GrantRefused(text_of(answer, "error") or "it sent no code")
    return await signer.in_thread(provider.redeem_code, answer["code"], signer.callback_url, attempt.verifier)


async def _admit(
    signer: Signer, attempt: _Attempt, session: sessions.ProviderSession, claims: Claims
) -> Granted:
    is_board, grants, notes = attempt.method == "board", [], []
    async with signer.services.db.transaction() as conn:
        await orgs.lock(conn, attempt.org)
        org = await signer.services.organisations.current(conn, attempt.org)
        _, settings = signer.provider_of(org)
        if not await sign_ins.spend(conn, attempt.state, attempt.expires_at - time.time()):
            raise _replayed()
        person = await sessions.identify(conn, org, settings, claims)
        principals = [person] if is_board else [person, rules.agents_key(org, person)]
        if principals[-1].id in org.revoked:
            notes.append(f"an operator has revoked {principals.pop().id}, so your agents get no key")
        device = await devices.record(conn, org.id, person.id, attempt.device, issued_by="sign-in")
        await sign_ins.begin(conn, device, signer.seal(session))
        for member in principals:
            await sessions.remember(conn, org, member)
            secret = await sign_ins.add_secret(conn, device, member.id, is_cookie=is_board)
            if is_board:
                await sign_ins.extend_cookie(conn, device, secret, settings.seconds)
                grants.append(Grant(org.id, person.id, person.name, "", "", secret, settings.seconds, 0))
            else:
                grants.append(await signer.grant(conn, org, member, device, 0, secret))
        detail = {"device": device, "method": attempt.method, "groups": person.groups}
        await audit.record(
            conn, org.id, NewAuditEntry(action="sign_in.began", actor=person.id, detail=detail)
        )
    for name in (each for each in settings.alias_claims if settings.doubts(claims, each)):
        notes.append(f"the identity provider has not verified your claim {name}, so it is not your alias")
    if not session.refresh_token:
        notes.append(f"the identity provider gave no refresh token, so this ends after {settings.lifetime}")
    return Granted(grants, notes=notes)


def _replayed() -> WorkError:
    return WorkError(Code.UNAUTHENTICATED, "this answer of the identity provider was already used")
