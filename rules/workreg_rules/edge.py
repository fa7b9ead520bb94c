"""The server's edge: what of a request may go further. Nothing refused here is ever quoted."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit, urlunsplit

import msgspec
from msgspec import Struct

from workreg_contracts import limits
from workreg_contracts.areas import Area, Meaning, parse
from workreg_contracts.errors import Code, WorkError
from workreg_rules.memo import AreaMemo
from workreg_rules.organisation import Organisation

_CREDENTIAL_PARAMETER = re.compile(
    r"[^=]*(token|secret|password|passwd|signature|credential|api.?key)[^=]*=|(sig|auth|jwt|pwd)=",
    re.IGNORECASE,
)

_ordinary = AreaMemo[Meaning]()


class AdmittedAreas(Struct, frozen=True):
    """`secrets` holds folded sensitive paths, to be hashed, and only under `hash_only`."""

    named: dict[Area, Meaning]
    secrets: list[str]
    sensitive_count: int

    @property
    def needs_key(self) -> bool:
        return bool(self.named or self.secrets)


def admit_areas(org: Organisation, areas: Sequence[Area], field: str) -> AdmittedAreas:
    """Drops the sensitive areas, and lines where policy has them off, and then validates the rest."""
    if not org.policy.keeps_lines:
        areas = [area.without_lines if area.base or area.lines else area for area in areas]
    if len(areas) > limits.AREAS_PER_LIST:
        raise WorkError(Code.TOO_LARGE, f"{field}: a list may have up to {limits.AREAS_PER_LIST} areas")
    if len(msgspec.json.encode(areas)) > limits.AREA_LIST_BYTES:
        raise WorkError(Code.TOO_LARGE, f"{field}: a list may take up to {limits.AREA_LIST_BYTES} bytes")

    observed = field == "observedAreas"
    context = (org.id, org.sensitive_paths.own_patterns, observed)
    named: dict[Area, Meaning] = {}
    secrets: dict[Area, str] = {}
    globs = 0
    for n, area in enumerate(areas):
        if known := _ordinary.get((context, area)):  # never a glob, so all of those are counted
            named[area] = known
        elif area in named or area.without_lines in secrets:
            continue
        elif (secret := org.sensitive_paths.secret_in(area, observed=observed)) is not None:
            secrets[area.without_lines] = secret
        else:
            try:
                meaning = parse(area, observed=observed)
            except WorkError as error:
                raise error.at(f"{field}[{n}]") from None
            named[area] = _ordinary.keep((context, area), meaning.kind, meaning)
            globs += meaning.kind == "glob"
        if globs > limits.GLOBS_PER_LIST:
            raise WorkError(Code.TOO_LARGE, f"{field}: a list may have up to {limits.GLOBS_PER_LIST} globs")
    kept = sorted(set(secrets.values())) if org.policy.keeps_secret_hashes else []
    return AdmittedAreas(named, kept, len(secrets))


def admit_repo(org: Organisation, spelling: str) -> str:
    try:
        return org.repo(spelling)
    except WorkError as error:
        raise error.at("repo") from None


def admit_intent(org: Organisation, intent: str | None) -> str | None:
    if intent and org.dlp.finds(intent):
        raise WorkError(Code.INTENT_SENSITIVE, "intent: it matches one of the organisation's DLP patterns")
    return intent or None


def admit_url(url: str | None) -> str | None:
    """The URL without its user, password, and parameters that carry credentials."""
    if not url:
        return None
    try:
        parts = urlsplit(url.strip())
        host = parts.netloc.rpartition("@")[2]
        # Reading the port also refuses a password with a slash in it, which would pass for a path.
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise WorkError(Code.INVALID, "workItemUrl: must be an http or https URL")
    query, fragment = (
        "&".join(pair for pair in text.split("&") if not _CREDENTIAL_PARAMETER.match(pair))
        for text in (parts.query, parts.fragment)
    )
    return urlunsplit((parts.scheme, host, parts.path, query, fragment))
