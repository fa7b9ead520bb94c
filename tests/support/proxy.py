"""nginx in front of the gateway, under a path prefix."""

import os
import subprocess
from contextlib import asynccontextmanager

from tests.support.ports import free_port
from tests.support.programs import program
from tests.support.waiting import eventually
from workreg_workers.dev.children import stop_with_parent


@asynccontextmanager
async def nginx(folder, upstream, prefix):
    """Yields the public URL. Nothing is served outside the prefix."""
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    user = "user root root;" if os.geteuid() == 0 else ""  # Its default group may not exist.
    (folder / "nginx.conf").write_text(
        f"{user} daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ access_log off; {' '.join(f'{kind}_temp_path {folder}/{kind};' for kind in kinds)}\n"
        f"server {{ listen 127.0.0.1:{port}; location / {{ return 404; }}\n"
        f"location {prefix}/ {{ proxy_pass {upstream}/; }} }} }}\n"
    )
    command = [program("nginx"), "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
    with subprocess.Popen(command, preexec_fn=stop_with_parent()) as process:
        try:
            await eventually((folder / "nginx.pid").exists)
            yield f"http://127.0.0.1:{port}{prefix}"
        finally:
            process.kill()
