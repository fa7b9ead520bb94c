"""The entry point of `workreg`. An agent's hook is answered here, before the rest is imported."""

import os
import sys


def main() -> int:
    arguments = sys.argv[1:]
    if (
        arguments[:1] == ["hook"]
        and arguments[1:]
        and not {"install", "uninstall", "--help", "-h"} & {*arguments}
    ):
        from workreg.hooks.call import answer_host

        answer_host(arguments[1:])
        os._exit(0)  # A normal exit would add a tenth to the hook's time.

    from workreg_adapters.startup import importing

    with importing():
        from workreg.cli import workreg

    return int(workreg.main(prog_name="workreg") or 0)
