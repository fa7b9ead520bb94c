"""`mcp`: starts the ledger's MCP server, which is slow to import."""

from typing import Any

import click

from workreg.cli import frame


@frame.command()
@click.option("--ledger", type=click.Choice(["github", "registry"], case_sensitive=False), help="Its home.")
@frame.repo_option
@click.option("--agent", metavar="NAME", help="What the events name. Default: AGENT_COMMS_AGENT.")
@click.option("--title", help="Of the thread on GitHub.")
@click.option("--category", help="In which to create the thread.")
@click.option("--enable-discussions", is_flag=True, help="Turn Discussions on if they are off.")
def mcp(agent: str | None, **options: Any) -> None:
    """Serve the coordination ledger to an agent, over MCP on standard input and output."""
    from workreg.ledger.clerk import Options
    from workreg.ledger.mcp_server import serve

    serve(Options(profile=frame.given_profile(), **options), agent)
