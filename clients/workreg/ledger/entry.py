"""The `agent-comms` command's first step."""

from workreg_adapters.startup import importing


def main() -> int:
    with importing():
        from workreg.ledger import command

    return command.main()
