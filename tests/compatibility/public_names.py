"""Prints what a program may depend on, one fact a line, for whichever release Python finds.

python tests/compatibility/public_names.py CHECKOUT

It keeps only the facts whose names the manual in that checkout shows. At a release, save the output in
`snapshots/`, under the name of the commit.
"""

import dis
import enum
import inspect
import re
import sys
import typing
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import click
import msgspec

import workreg
from workreg_contracts import errors, events, operations, subjects
from workreg_workers.roles.gateway import openapi

CONTRACT_MODULES = (
    *("areas", "errors", "events", "ledger.entries", "ledger.messages", "limits"),
    *("operations", "profile", "replies", "reports", "requests", "subjects", "views"),
)
COMMANDS = {
    "agent-comms": "workreg.ledger.entry",
    "workreg": "workreg.entry",
    "workreg-server": "workreg_workers.entry",
}
INTERNAL = {"workreg_contracts.profile": ("CredsFile", "write_profile")}  # The manual never showed them.
# Programs are handed these, and the manual shows no way to make one.
NOT_MADE_BY_PROGRAMS = ("Work", "BlockingWork", "Operation", "Throwaway", "Meaning")
WITH_LISTED_ATTRIBUTES = ("Work", "WorkError")


def python_api():
    for name in workreg.__all__:
        yield from describe(f"workreg.{name}", getattr(workreg, name))
    for module in (
        *(f"workreg_contracts.{name}" for name in CONTRACT_MODULES),
        "workreg_workers.dev.throwaway",
    ):
        for name, value in vars(import_module(module)).items():
            if not name.startswith("_"):
                yield from describe(f"{module}.{name}", value)


def describe(name, value):
    yield f"python {name}"
    if not getattr(value, "__module__", "").startswith("workreg"):
        return
    if inspect.isfunction(value):
        yield from arguments(name, value)
    elif inspect.isclass(value) and issubclass(value, enum.Enum):
        yield from (f"python {name}.{member.name} = {member.value}" for member in value)
    elif inspect.isclass(value):
        yield from members(name, value)


def members(name, kind):
    yield from (
        f"python {name} is a {base.__name__}" for base in kind.__mro__[1:] if issubclass(base, Exception)
    )
    is_struct = issubclass(kind, msgspec.Struct)
    if kind.__name__ not in NOT_MADE_BY_PROGRAMS and (is_struct or inspect.isfunction(kind.__init__)):
        yield from arguments(name, kind)
    if is_struct and kind.__name__ not in NOT_MADE_BY_PROGRAMS:
        yield from (f"field {name}.{field.encode_name}" for field in msgspec.structs.fields(kind))
    elif inspect.isfunction(kind.__init__):
        assigned = {
            each.argval for each in dis.get_instructions(kind.__init__) if each.opname == "STORE_ATTR"
        }
        yield from (f"python {name}.{each}" for each in assigned if not each.startswith("_"))
    for owner in (base for base in kind.__mro__ if base.__module__.startswith("workreg")):
        for each, value in vars(owner).items():
            is_public = not each.startswith("_") or each.endswith(("enter__", "exit__"))
            if is_public and not inspect.ismemberdescriptor(value):
                yield f"python {name}.{each}"
                if callable(method := getattr(kind, each)) and not each.startswith("_"):
                    yield from arguments(f"{name}.{each}", method)


def arguments(name, function):
    if inspect.iscoroutinefunction(function):
        yield f"python {name} is awaited"
    yield f"takes {name}"
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_KEYWORD:
            for options in typing.get_args(each.annotation):
                yield from (f"takes {name} {option}=" for option in getattr(options, "__annotations__", ()))
        elif each.kind is each.VAR_POSITIONAL:
            yield f"takes {name} *"
        elif each.name != "self":
            yield f"takes {name} {each.name}="
            if each.kind is not each.KEYWORD_ONLY:
                yield f"takes {name} {each.name} at {position}"
            if each.default is each.empty:
                yield f"requires {name} {each.name}"
            elif isinstance(each.default, str | int | float):
                yield f"takes {name} {each.name} default {each.default!r}"


class Command(Exception):
    """Carries a command out of its entry point, before any argument is read."""


def flags():
    def stop(command, *_, **__):
        raise Command(command)

    for name, module in COMMANDS.items():
        with patch.object(click.Command, "main", stop):
            try:
                import_module(module).main()
            except Command as stopped:
                yield from flags_of(name, *stopped.args)


def flags_of(name, command):
    """A command's words are joined by slashes. A positional argument is named by its place, as in `#0`."""
    yield f"takes {name}"
    positions = [each for each in command.params if isinstance(each, click.Argument)]
    for each in (each for each in command.params if not getattr(each, "hidden", False)):
        names = [f"#{positions.index(each)}"] if each in positions else [*each.opts, *each.secondary_opts]
        for flag in names:
            yield f"flag {name} {flag}{'' if getattr(each, 'is_flag', False) else ' VALUE'}"
            yield from (f"flag {name} {flag} {choice}" for choice in getattr(each.type, "choices", ()))
            if each.multiple or each.nargs == -1:
                yield f"flag {name} {flag} repeats"
            if each.required:
                yield f"requires {name} {flag}"
    for word, subcommand in getattr(command, "commands", {}).items():
        if not subcommand.hidden:
            yield from flags_of(f"{name}/{word}", subcommand)


def wire():
    for op in operations.ALL:
        yield f"subject {subjects.command('ORG', 'ID', op.name)} {op.request.__name__} {op.reply.__name__}"
    for name, event in events.EVENTS.items():
        yield f"subject {subjects.event(name, 'ORG', 'ID')} {event.__name__}"
    yield f"subject {subjects.inbox_prefix('ORG', 'ID')}"
    yield from (f"error {status} {code}" for code, status in errors.STATUS.items())


def routes():
    for path, methods in openapi.document()["paths"].items():
        yield from (f"route {name.upper()} {path} is {each['operationId']}" for name, each in methods.items())


def facts():
    return {*python_api(), *flags(), *wire(), *routes()}


class Manual:
    """Tells which facts the manual of a checkout shows."""

    def __init__(self, checkout):
        self._api = (checkout / "docs/api.md").read_text()

    def shows(self, fact):
        """The manual leaves flags to `--help` and fields to asyncapi.json. Its other tables are whole."""
        kind, name, *_ = fact.split()
        if kind in ("error", "route", "subject") or name.split("/")[0] in COMMANDS:
            return True
        module, own_name, member = re.fullmatch(r"([a-z_.]+)\.(\w+)(?:\.(\w+))?", name).groups()
        is_member_shown = not member or kind == "field" or self._shows_member(own_name, member)
        return is_member_shown and self._shows_in_module(module, own_name)

    def _shows_member(self, owner, member):
        if owner == "Code" or member.endswith("__"):
            return True
        owner = owner.replace("BlockingWork", "Work")  # The manual says that it has the same members.
        is_attribute = owner in WITH_LISTED_ATTRIBUTES and f"`{member}`" in self._api
        return is_attribute or f"`{owner}.{member}(" in self._api

    def _shows_in_module(self, module, name):
        value = getattr(import_module(module), name)
        if module.endswith(".operations"):
            return name in ("ALL", "Operation") or isinstance(value, operations.Operation)
        row = re.search(rf"^\| `{module}` \|.*", self._api, re.MULTILINE)
        return bool(re.search(rf"`{name}[`(.]", row[0] if row else self._api))


if __name__ == "__main__":
    print(*sorted(filter(Manual(Path(sys.argv[1])).shows, facts())), sep="\n")
