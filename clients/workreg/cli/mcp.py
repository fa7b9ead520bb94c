"""The command `mcp`. It imports the MCP server only when it runs, because that import is slow."""

from typing import Any

import click

from workreg.cli import base


@base.workreg.command()
@click.option("--ledger", type=click.Choice(["github", "registry"], False), help="Where the ledger is kept.")
@base.repo_option
@click.option("--agent", metavar="NAME", help="The agent's name in events. Default: AGENT_COMMS_AGENT.")
@click.option("--title", help="The title of the thread on GitHub.")
@click.option("--category", help="The category in which to create the thread.")
@click.option("--enable-discussions", is_flag=True, help="Turn Discussions on if they are off.")
def mcp(agent: str | None, **options: Any) -> None:
    """Serve the coordination ledger to an agent, over MCP on standard input and output."""
    from workreg.ledger.client import Options
    from workreg.ledger.mcp_server import serve

    serve(Options(profile=base.given_profile(), registry_without_github=True, **options), agent)
