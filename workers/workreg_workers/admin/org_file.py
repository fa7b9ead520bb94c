"""Reads an organisation's TOML file, and reports every mistake with its key and cause."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from workreg_contracts import limits
from workreg_contracts.areas import Area, parse
from workreg_contracts.errors import WorkError
from workreg_contracts.formats.text_files import decode_text
from workreg_contracts.paths.repos import canonical_pattern, canonical_repo
from workreg_contracts.subjects import is_id
from workreg_rules.organisation.definition import Definition
from workreg_rules.organisation.dlp import Scanner
from workreg_workers.admin import sign_in_file
from workreg_workers.failure import Failure

_ID_RULE = "an id is 1 to 64 of a-z, 0-9, _ and -"
_VARIABLE = re.compile(r"(?!whsec_)[A-Za-z_]\w*", re.ASCII)
# A clone URL has colons of its own, after its scheme, before its port, or after `git@host`.
_SERVICE_PATH = re.compile(r"(?P<repo>(\w+://[^/]+/|[^/@]+@[^/:]+:)?[^:]+?) *(: *(?P<glob>.+))?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_FOREIGN_SYNTAX = {
    r"^!": "a pattern cannot make an exception with !; list only what is to match",
    r"^# ": "it is a comment, and no pattern",
    r"^\^|\$$|\||\.\+|\\\.\w+$|^:\(": "write a glob, with * ** ? and {a,b}, and not a regular expression",
    r"\[\[:": "write a range such as [0-9], and not a named class",
    r"^[^{]*[,;] ": "give each pattern as an entry of its own",
}
# A folder such as `[id]` is a real name, while `[Pp]` and `[0-9]` are meant as classes.
_CLASS = r"(?i)\[(?:(\w)\1|[!^].+|(?:\w-\w)+)\]"


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text + "\n")  # The newline makes an error on the last line carry its number.
    except tomllib.TOMLDecodeError as error:
        if place := re.search(r"line (\d+), column (\d+)", str(error)):
            line, column = int(place[1]) - 1, int(place[2]) - 1
            char = f"{text}\n".split("\n")[line][column : column + 1]
            if not char.isascii():  # A curly quote or a no-break space is hard to see, so it is named.
                raise ValueError(f"{error}: it is a {unicodedata.name(char, 'stray character')}") from None
        raise


def read(path: Path) -> Definition:
    """Returns the definition with canonical repository names. A `Failure` lists every mistake."""
    try:
        raw = _parse_toml(decode_text(path.read_bytes()))
    except OSError as error:
        raise Failure(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise Failure(f"{path}: {error}") from None

    mistakes: list[str] = []
    checked = _check_shape(raw, inspect.type_info(Definition), "", mistakes)
    if not mistakes:
        definition = _with_canonical_repos(msgspec.convert(checked, Definition), mistakes)
        definition = sign_in_file.with_ids_of_addresses(definition, mistakes)
        mistakes += [
            *sign_in_file.mistakes_in(definition),
            *_member_mistakes(definition),
            *_reader_mistakes(definition),
            *_pattern_mistakes(definition),
            *_notify_mistakes(definition),
            *_rule_mistakes(definition),
        ]
    if mistakes:
        raise Failure("\n".join(f"{path}: {mistake}" for mistake in mistakes))
    return definition


def _check_shape(value: Any, expected: inspect.Type, key: str, mistakes: list[str]) -> Any:
    """Returns the value with its spelling tidied, and adds to `mistakes` where it does not fit its type.

    msgspec would stop at the first mistake, and would let unknown keys and roles pass.
    """

    def within(name: str) -> str:
        return f"{key}.{name}" if key else name

    match expected, value:
        case inspect.UnionType(types=options), _:  # The other option is None, which TOML lacks.
            return _check_shape(value, options[0], key, mistakes)
        case inspect.StructType(fields=fields), dict():
            types = {field.encode_name: field.type for field in fields}
            mistakes += [
                f"{within(f.name)}: it is missing" for f in fields if f.required and f.name not in value
            ]
            for name in sorted(value.keys() - types.keys()):
                near = difflib.get_close_matches(name.lower(), types, 1)
                hint = f"did you mean {near[0]}?" if near else f"the keys here are {', '.join(types)}"
                mistakes.append(f"{within(name)}: unknown key; {hint}")
            return {n: _check_shape(v, types[n], within(n), mistakes) for n, v in value.items() if n in types}
        case inspect.DictType(value_type=entry), dict():
            return {name: _check_shape(item, entry, within(name), mistakes) for name, item in value.items()}
        case inspect.ListType(item_type=entry), list():
            return [_check_shape(item, entry, f"{key}[{n}]", mistakes) for n, item in enumerate(value)]
        case inspect.LiteralType(values=choices) | inspect.Metadata(extra={"choices": choices}), _:
            choice = str(value).strip().lower().replace("organization", "organisation")
            if choice not in choices:
                mistakes.append(f"{key}: must be one of {', '.join(f'{c!r}' for c in choices)}")
            return choice
        case inspect.StrType(), str():
            if _CONTROL.search(value):
                mistakes.append(f"{key}: it holds a control character; in double quotes, write \\ as \\\\")
            return value if key.startswith("dlp_patterns") else value.strip()
        case inspect.BoolType(), bool():
            return value
        case inspect.IntType(ge=int(least), le=int(most)), _:
            if type(value) is not int or not least <= value <= most:
                mistakes.append(f"{key}: must be a whole number from {least} to {most}")
            return value
    kinds = {inspect.ListType: "a list", inspect.StrType: "text in quotes", inspect.BoolType: "true or false"}
    mistakes.append(f"{key}: must be {kinds.get(type(expected), 'a table')}")
    return value


def _with_canonical_repos(definition: Definition, mistakes: list[str]) -> Definition:
    host = definition.default_host.lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]*", host):
        mistakes.append("default_host: must be a host name, such as github.com")
        return definition

    def canonical(spelling: str, key: str, read: Callable[[str, str], str] = canonical_repo) -> str:
        try:
            return read(spelling, host)
        except WorkError as error:
            mistakes.append(f"{key}: {error.message}")
            return key

    steps: dict[str, str] = {}
    for n, (old, new) in enumerate(definition.repo_aliases.items()):
        key = f"repo_aliases, entry {n + 1}"  # The entry is not quoted, as a URL may hold a token.
        old, new = canonical(old, key), canonical(new, key)
        if old != new and steps.setdefault(old, new) != new:
            mistakes.append(f"{key}: {old} already has another target")
    aliases = {}
    for old, new in steps.items():
        for _ in steps:
            new = steps.get(new, new)
        if new in steps:
            mistakes.append(f"repo_aliases: {old} leads round in a circle")
        aliases[old] = new
    spaces = {
        name: replace(
            space, repos=[canonical(r, f"spaces.{name}.repos[{n}]") for n, r in enumerate(space.repos)]
        )
        for name, space in definition.spaces.items()
    }
    bridged = [canonical(repo, f"bridge.repos[{n}]") for n, repo in enumerate(definition.bridge.repos)]
    mistakes += [
        f"bridge.repos[{n}]: give owner/name"
        for n, repo in enumerate(bridged)
        if repo.count("/") not in (0, 2)
    ]
    bridge = replace(definition.bridge, repos=bridged)
    rules = [
        replace(rule, repos=[canonical(repo, f"rules[{n}].repos[{m}]") for m, repo in enumerate(rule.repos)])
        for n, rule in enumerate(definition.rules)
    ]

    def service_path(entry: str, key: str) -> str:
        parts = _SERVICE_PATH.fullmatch(entry)
        if not parts or "*" in parts["repo"]:
            mistakes.append(f"{key}: write REPOSITORY:GLOB, such as acme/api:proto/payments/**")
            return key
        glob = parts["glob"] or "**"
        mistakes.extend(_glob_mistakes(glob, key))
        return f"{canonical(parts['repo'], key)}:{glob}"

    services = {
        name: [service_path(entry, f"services.{name}[{n}]") for n, entry in enumerate(entries)]
        for name, entries in definition.services.items()
    }
    own = definition.repos and [
        canonical(each, f"repos[{n}]", canonical_pattern) for n, each in enumerate(definition.repos)
    ]
    changed = {"repos": own, "spaces": spaces, "bridge": bridge, "rules": rules, "services": services}
    return replace(definition, default_host=host, repo_aliases=aliases, **changed)


def _member_mistakes(definition: Definition) -> Iterator[str]:
    if not is_id(definition.id):
        yield f"id: {_ID_RULE}"
    for table in ("teams", "people", "keys", "spaces"):
        yield from (f"{table}.{id_}: {_ID_RULE}" for id_ in getattr(definition, table) if not is_id(id_))
    for table in ("people", "keys"):
        for id_, member in getattr(definition, table).items():
            if member.team is not None and member.team not in definition.teams:
                yield f"{table}.{id_}.team: {member.team} is not in [teams]"
            if len(member.name or "") > limits.NAME_CHARS:
                yield f"{table}.{id_}.name: it may have up to {limits.NAME_CHARS} characters"

    known_as: dict[str, str] = {}
    for id_, person in definition.people.items():
        for alias in person.aliases:
            if (first := known_as.setdefault(alias.casefold(), id_)) != id_:
                yield f"people.{id_}.aliases: {alias} is also an alias of {first}"
    for id_, key in definition.keys.items():
        if id_ in definition.people:
            yield f"keys.{id_}: a person has the same id"
        if key.owner is not None and key.owner not in definition.people:
            yield f"keys.{id_}.owner: {key.owner} is not in [people]"
        elif key.owner is not None and key.team not in (None, definition.people[key.owner].team):
            yield f"keys.{id_}.team: a key with an owner is in its owner's team"


def _reader_mistakes(definition: Definition) -> Iterator[str]:
    known: dict[str, set[str | None]] = {
        "team": set(definition.teams),
        "department": {team.department for team in definition.teams.values()},
        "person": set(definition.people),
        "key": set(definition.keys),
    }
    for name, space in definition.spaces.items():
        for n, reader in enumerate(space.readers):
            kind, _, id_ = reader.partition(":")
            if kind not in known:
                yield f"spaces.{name}.readers[{n}]: write team:ID, department:ID, person:ID or key:ID"
            elif id_ not in known[kind] and not (kind == "person" and definition.has_provider and is_id(id_)):
                yield f"spaces.{name}.readers[{n}]: there is no {kind} {id_!r}"


def _notify_mistakes(definition: Definition) -> Iterator[str]:
    names = [entry.name for entry in definition.notify]
    for n, entry in enumerate(definition.notify):
        key = f"notify[{n}]"
        for field in ("webhook_env", "secret_env", "apprise_env"):
            if (name := getattr(entry, field)) is not None and not _VARIABLE.fullmatch(name):
                yield f"{key}.{field}: give the name of an environment variable, and not its value"
        if bool(entry.webhook_env) == bool(entry.apprise_env):
            yield f"{key}: give either webhook_env or apprise_env"
        elif bool(entry.webhook_env) != bool(entry.secret_env):
            yield f"{key}.secret_env: a webhook needs one, and nothing else takes one"
        elif entry.webhook_env and entry.to == "people":
            yield f"{key}.to: people are reached through apprise_env"
        if entry.principal is None and entry.to == "channel":
            yield f"{key}.as: it is missing; name the person or key whose view is to be sent"
        elif entry.principal is not None and entry.principal not in definition.names:
            yield f"{key}.as: {entry.principal} is not in [people] or [keys]"
        if entry.team is not None and entry.team not in definition.teams:
            yield f"{key}.team: {entry.team} is not in [teams]"
        has_addresses = definition.has_provider or any(each.address for each in definition.people.values())
        if entry.to == "people" and not has_addresses:
            yield f"{key}.to: nobody in [people] has an address"
        if names.index(entry.name) < n:
            yield f"{key}: it has the same destination as notify[{names.index(entry.name)}]"


def _pattern_mistakes(definition: Definition) -> Iterator[str]:
    for n, pattern in enumerate(definition.dlp_patterns):
        try:
            if Scanner([pattern]).finds(""):
                yield f"dlp_patterns[{n}]: it matches empty text, so it would refuse every intent"
        except ValueError as error:
            yield f"dlp_patterns[{n}]: RE2 cannot read it: {error}"
    for n, pattern in enumerate(definition.sensitive_paths):
        yield from _glob_mistakes(pattern, f"sensitive_paths[{n}]", has_classes=True)


def _rule_mistakes(definition: Definition) -> Iterator[str]:
    for name in definition.services:
        yield from _area_mistakes(Area("service", name), f"services.{name}")
    if len(definition.rules) > limits.RULES:
        yield f"rules: there may be up to {limits.RULES}"
    for n, rule in enumerate(definition.rules):
        for m, pattern in enumerate(rule.paths):
            yield from _glob_mistakes(pattern, f"rules[{n}].paths[{m}]")
        if rule.both_sides and not rule.authors:
            yield f"rules[{n}].both_sides: it needs authors"
        if len(rule.name or "") > limits.NAME_CHARS:
            yield f"rules[{n}].name: it may have up to {limits.NAME_CHARS} characters"


def _glob_mistakes(glob: str, key: str, *, has_classes: bool = False) -> Iterator[str]:
    """A pattern in another program's syntax would be taken as plain text, and match nothing."""
    yield from _area_mistakes(Area("glob", glob), key)
    yield from (f"{key}: {advice}" for syntax, advice in _FOREIGN_SYNTAX.items() if re.search(syntax, glob))
    if not has_classes and re.search(_CLASS, glob):
        yield f"{key}: brackets are plain text here; write {{a,b}} or ?, and case does not matter"


def _area_mistakes(area: Area, key: str) -> Iterator[str]:
    try:
        parse(area)
    except WorkError as error:
        yield f"{key}: {error.message}"
