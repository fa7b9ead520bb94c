"""The `workreg` command."""

import click
from click.shell_completion import get_completion_class

from workreg.cli import (
    account,
    acknowledging,
    board,
    check,
    ci,
    hooks,
    mcp,
    reading,
    run,
    sessions,
    symbols,
    watch,
)
from workreg.cli.frame import profile_option


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="workreg", message="%(version)s")
@profile_option
def workreg() -> None:
    """Shows who is working on what, and warns both sides when their work overlaps."""


@workreg.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print a completion script.

    For example, in ~/.bashrc: eval "$(workreg completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(workreg, {}, "workreg", "_WORKREG_COMPLETE").source())


for command in (
    account.login,
    account.doctor,
    hooks.hook,
    check.check,
    sessions.start,
    sessions.pause,
    sessions.resume,
    sessions.finish,
    run.run,
    reading.ls,
    reading.overlaps,
    reading.audit,
    acknowledging.ack,
    watch.watch,
    board.board,
    ci.sync,
    ci.gate,
    symbols.areas,
    symbols.index,
    mcp.mcp,
):
    workreg.add_command(command)
