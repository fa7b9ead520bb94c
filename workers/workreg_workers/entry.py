"""The entry point of `workreg-server`, which imports the command with the garbage collector paused."""

from workreg_adapters.startup import importing


def main() -> None:
    with importing():
        from workreg_workers import cli

    cli.main(prog_name="workreg-server")
