"""The entry point of `workreg`. An agent's hook is answered here, before the rest is imported."""

import gc
import os
import sys


def main() -> int:
    arguments = sys.argv[1:]
    if (
        arguments[:1] == ["hook"]
        and arguments[1:]
        and not {"install", "uninstall", "--help", "-h"} & {*arguments}
    ):
        gc.disable()  # The process is too short-lived to gain from it.
        from workreg.agents.hooks.call import answer_host

        answer_host(arguments[1:])
        os._exit(0)  # A normal exit would add a tenth to the hook's time.

    if arguments == ["status", "--line"] and _print_status_from_resident():
        os._exit(0)

    from workreg_adapters.startup import importing

    with importing():
        from workreg.cli import workreg

    return int(workreg.main(prog_name="workreg") or 0)


def _print_status_from_resident() -> bool:
    """Returns whether the command is done. A prompt runs it often, so this imports as little as a hook."""
    from workreg.agents.resident import link
    from workreg.checkout.git.roots import root_above

    try:
        if not (root := root_above(".")):
            return True
        answer = link.ask({"kind": "status", "folders": [root]}, 0.2, start=False)
    except OSError:
        return False
    if line := answer and answer.get("line"):
        os.write(1, f"{line}\n".encode())
    return line is not None
