"""The entry point of `agent-comms`, which imports the command with the garbage collector off."""

from workreg_adapters.startup import importing


def main() -> None:
    with importing():
        from workreg.ledger.command import agent_comms

    agent_comms(prog_name="agent-comms")
