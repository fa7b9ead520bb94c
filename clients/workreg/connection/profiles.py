"""Finding and reading a profile and its credentials."""

import os
import ssl
from pathlib import Path

import msgspec

from workreg_adapters import places
from workreg_contracts.formats.text_files import decode_text
from workreg_contracts.profile import Profile, clean_creds
from workreg_contracts.subjects import is_id

ProfileSource = Profile | str | os.PathLike[str] | None


def _bare(key: str) -> str:
    return key.strip().replace("_", "").lower()


_KEYS = {_bare(key): key for key in Profile.__struct_encode_fields__}


class ProfileError(Exception):
    """There is no profile, or it cannot be used."""


def load(source: ProfileSource = None) -> Profile:
    """Reads the given profile, else the one that WORKREG_PROFILE names, else the default one."""
    if isinstance(source, Profile):
        return source
    path = Path(places.chosen_profile(os.fspath(source) if source else None))
    try:
        given = msgspec.json.decode(decode_text(path.read_bytes()), type=dict)
        profile = msgspec.convert({_KEYS.get(_bare(key), key): given[key] for key in given}, Profile)
    except OSError as error:
        hint = "; run `workreg login`" if path == Path(places.default_profile()) else ""
        raise ProfileError(f"the profile {path} cannot be read: {error.strerror}{hint}") from None
    except ValueError as error:
        raise ProfileError(f"the profile {path} cannot be read: {error}") from None
    org, principal = profile.org.strip(), profile.principal.strip()
    if not (is_id(org) and is_id(principal)):
        raise ProfileError(
            f"the profile {path} cannot be read: org and principal are ids, of a-z, 0-9, _ and -"
        )
    creds_file = profile.creds_file and str(_creds_path(path, profile.creds_file.strip()))
    renewal = profile.renewal and msgspec.structs.replace(profile.renewal, file=str(path))
    nats_url = profile.nats_url.strip()
    return msgspec.structs.replace(
        profile, nats_url=nats_url, org=org, principal=principal, creds_file=creds_file, renewal=renewal
    )


def _creds_path(profile_path: Path, named: str) -> Path:
    """Prefers the named path. A profile that was copied to another machine finds the file beside it."""
    path = profile_path.absolute().parent / Path(named).expanduser()
    beside = profile_path.absolute().with_name(path.name)
    return beside if not os.access(path, os.R_OK) and beside.exists() else path


def tls_context(profile: Profile) -> ssl.SSLContext | None:
    """Trusts the profile's certificate authority and that of NATS_CA. With neither, the system's serve."""
    file = os.environ.get("NATS_CA") or None
    if not (file or profile.nats_ca):
        return None
    try:
        return ssl.create_default_context(cafile=file, cadata=profile.nats_ca)
    except (OSError, TypeError, ValueError) as error:
        source = " or ".join(filter(None, [file and "NATS_CA", profile.nats_ca and "the profile's natsCa"]))
        raise ProfileError(f"the certificate authority in {source} cannot be read: {error}") from None


def credentials(profile: Profile) -> str | None:
    if not profile.creds_file:
        return None
    try:
        return clean_creds(Path(profile.creds_file).read_bytes())
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise ProfileError(f"the credentials {profile.creds_file} cannot be read: {cause}") from None
