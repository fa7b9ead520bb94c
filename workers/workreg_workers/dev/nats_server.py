"""Runs nats-server on loopback, in operator mode and with JetStream."""

import asyncio
from collections.abc import Mapping
from pathlib import Path

from workreg_adapters.private_files import write_private
from workreg_workers.dev import programs
from workreg_workers.dev.children import Child
from workreg_workers.keys.authority import Authority


class NatsServer:
    def __init__(
        self,
        folder: Path,
        port: int,
        authority: Authority,
        settings: Mapping[str, str],
        more_config: str = "",
    ) -> None:
        self.child = Child("nats-server", folder)
        self.url = f"nats://127.0.0.1:{port}"
        self._data = folder / "nats"
        self._port = port
        self._more_config = more_config
        self._authority = authority
        self._program = programs.find(programs.NATS, settings)

    async def start(self) -> None:
        config = f'listen: "127.0.0.1:{self._port}"\njetstream: {{store_dir: "."}}\n{self._more_config}\n'
        write_private(self._data / "server.conf", config + self._authority.server_config("accounts"))
        await self.child.start(self._program, ["-c", "server.conf"], self._is_ready, cwd=self._data)

    async def _is_ready(self) -> bool:
        try:
            async with asyncio.timeout(2):
                reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
                greeting = await reader.readline()
        except OSError:
            return False
        writer.close()
        return greeting.startswith(b"INFO")
