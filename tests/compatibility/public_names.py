"""Prints all that a program may depend on, one fact a line, for whichever release Python finds.

At a release, save its output in `snapshots/`, under the name of the commit.
"""

import argparse
import ast
import dis
import enum
import inspect
import typing
from importlib import import_module
from importlib.util import find_spec
from unittest.mock import patch

import click
import msgspec

import workreg
from workreg_contracts import errors, events, operations, subjects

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
MADE_BY_THE_SDK = ("Work", "BlockingWork")


def python_api():
    for name in workreg.__all__:
        yield from describe(f"workreg.{name}", getattr(workreg, name))
    for module in (
        *(f"workreg_contracts.{name}" for name in CONTRACT_MODULES),
        "workreg_workers.dev.throwaway",
    ):
        if find_spec(module) is None:  # An earlier release lacks the later modules.
            continue
        imported = imported_names(import_module(module))
        for name in vars(import_module(module)):
            if not name.startswith("_") and name not in (*imported, *INTERNAL.get(module, ())):
                yield from describe(f"{module}.{name}", getattr(import_module(module), name))


def imported_names(module):
    tree = ast.parse(inspect.getsource(module))
    return {each.asname or each.name for each in ast.walk(tree) if isinstance(each, ast.alias)}


def describe(name, value):
    yield f"python {name}"
    if inspect.isfunction(value):
        yield from arguments(name, value)
    elif inspect.isclass(value) and issubclass(value, enum.Enum):
        yield from (f"python {name}.{member.name} = {member.value}" for member in value)
    elif inspect.isclass(value):
        yield from members(name, value)
    elif typing.get_origin(value) is typing.Literal:
        yield from (f"python {name} has {choice}" for choice in typing.get_args(value))


def members(name, kind):
    yield from (
        f"python {name} is a {base.__name__}" for base in kind.__mro__[1:] if issubclass(base, Exception)
    )
    is_struct = issubclass(kind, msgspec.Struct)
    if kind.__name__ not in MADE_BY_THE_SDK and (is_struct or inspect.isfunction(kind.__init__)):
        yield from arguments(name, kind)
    if is_struct:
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


class Parser(Exception):
    """Carries a command's parser out of its entry point, before any argument is read."""


def flags():
    def stop(parser, *_, **__):
        raise Parser(parser)

    for name, module in COMMANDS.items():
        with (
            patch.object(click.Command, "main", stop),
            patch.object(argparse.ArgumentParser, "parse_args", stop),
        ):
            try:
                import_module(module).main()
            except Parser as stopped:
                [parser] = stopped.args
        yield from (click_flags if isinstance(parser, click.Command) else argparse_flags)(name, parser)


def flag(command, names, takes_value, repeats, is_required, choices):
    for name in names:
        yield f"flag {command} {name}{' VALUE' if takes_value else ''}"
        yield from (f"flag {command} {name} {choice}" for choice in choices or ())
        if repeats:
            yield f"flag {command} {name} repeats"
        if is_required:
            yield f"requires {command.replace(' ', '/')} {name}"


def click_flags(name, command):
    yield f"takes {name.replace(' ', '/')}"
    positions = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        names = [f"#{positions.index(each)}"] if each in positions else [*each.opts, *each.secondary_opts]
        takes_value, repeats = not getattr(each, "is_flag", False), each.multiple or each.nargs == -1
        yield from flag(name, names, takes_value, repeats, each.required, getattr(each.type, "choices", ()))
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from click_flags(f"{name} {word}", subcommand)


def argparse_flags(name, parser):
    yield f"takes {name.replace(' ', '/')}"
    positions = [each for each in parser._actions if not each.option_strings]
    for each in parser._actions:
        if isinstance(each, argparse._SubParsersAction):
            for word, subparser in each.choices.items():
                yield from argparse_flags(f"{name} {word}", subparser)
        elif each.dest != "help":
            names = each.option_strings or [f"#{positions.index(each)}"]
            repeats = isinstance(each, argparse._AppendAction) or each.nargs in ("*", "+")
            yield from flag(name, names, each.nargs != 0, repeats, each.required, each.choices)


def wire():
    for op in operations.ALL:
        yield f"subject {subjects.command('ORG', 'ID', op.name)} {op.request.__name__} {op.reply.__name__}"
    for name, event in events.EVENTS.items():
        yield f"subject {subjects.event(name, 'ORG', 'ID')} {event.__name__}"
    yield f"subject {subjects.inbox_prefix('ORG', 'ID')}"
    yield from (f"error {status} {code}" for code, status in errors.STATUS.items())


def routes():
    try:
        gateway = import_module("workreg_workers.roles.gateway").__name__
    except ModuleNotFoundError:
        gateway = "workreg_workers.gateway"
    for route in import_module(f"{gateway}.routes").ROUTES:
        yield f"route {route.method} {route.path} is {route.op.name}"


def facts():
    return {*python_api(), *flags(), *wire(), *routes()}


if __name__ == "__main__":
    print(*sorted(facts()), sep="\n")
