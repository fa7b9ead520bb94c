"""The `workreg-server` command's first step."""

from workreg_adapters.startup import importing


def main() -> int:
    with importing():
        from workreg_workers import cli

    return cli.main()
