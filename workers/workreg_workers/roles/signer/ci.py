"""Trades the OIDC token that a forge gave a CI job for the key of that job's repository."""

import time
from contextlib import suppress

import msgspec
from joserfc import jws
from joserfc.errors import JoseError

from workreg_contracts.errors import Code, WorkError
from workreg_contracts.sign_in import Exchange, Granted
from workreg_rules.model import NewAuditEntry
from workreg_rules.organisation import members as rules
from workreg_rules.organisation.organisation import Organisation
from workreg_rules.organisation.sign_in import CiTrust, text_of
from workreg_store import audit
from workreg_store.access import devices, orgs, sign_ins
from workreg_workers.roles.signer import sessions
from workreg_workers.roles.signer.issuing import Signer

_ISSUED_BY = "CI sign-in"
_LONGEST_TOKEN_SECONDS = 366 * 86_400


class _Unverified(msgspec.Struct):
    iss: str


async def exchange(signer: Signer, request: Exchange) -> Granted:
    org, issuer = await signer.organisation(request.org, "ci"), _issuer_named_by(request.token)
    # The token only chooses among the file's issuers, so it cannot make the signer fetch any other URL.
    if not _trusted(org, issuer):
        raise WorkError(Code.UNAUTHENTICATED, f"the token is refused: {org.id} does not trust its issuer")
    provider = signer.provider(issuer, signer.services.settings.http_url)
    claims = await signer.in_thread(provider.verified, {"id_token": request.token})
    if not claims.get("jti"):
        raise WorkError(Code.UNAUTHENTICATED, "the token is refused: its claim jti is missing")

    async with signer.services.db.transaction() as conn:
        await orgs.lock(conn, org.id)
        org = await signer.services.organisations.current(conn, org.id)
        key = rules.ci_key(org, _trusted(org, issuer), claims)
        seconds = min(claims["exp"] - time.time(), _LONGEST_TOKEN_SECONDS)
        if not await sign_ins.spend(conn, f"{issuer} {claims['jti']}", seconds):
            raise WorkError(Code.UNAUTHENTICATED, "the token is refused: it was already used")
        await sessions.remember(conn, org, key)
        # A repository's jobs share one device, so that they do not fill the list of credentials.
        device = await sign_ins.device_in_use(conn, org.id, key.id, _ISSUED_BY)
        device = device or await devices.record(conn, org.id, key.id, key.name, issued_by=_ISSUED_BY)
        detail = {"device": device, "run": text_of(claims, "run_id") or text_of(claims, "job_id")}
        entry = NewAuditEntry(action="sign_in.ci", actor=key.id, repo=key.repo, detail=detail)
        await audit.record(conn, org.id, entry)
        return Granted([await signer.grant(conn, org, key, device, 0, None)])


def _trusted(org: Organisation, issuer: str) -> list[CiTrust]:
    entries = org.definition.sign_in.ci if org.definition.sign_in else []
    return [entry for entry in entries if entry.token_issuer == issuer]


def _issuer_named_by(token: str) -> str:
    with suppress(JoseError, ValueError, TypeError, RecursionError):
        return msgspec.json.decode(jws.extract_compact(token.encode()).payload, type=_Unverified).iss
    raise WorkError(Code.UNAUTHENTICATED, "the token is refused: it is not a JWT with an issuer")
