"""Real Postgres and NATS: in containers where a Docker engine answers, otherwise local programs."""

import asyncio
import os
import secrets
from functools import cache
from pathlib import Path
from unittest.mock import patch

from tests.support.ports import free_port
from workreg_workers.dev.nats_server import NatsServer
from workreg_workers.dev.postgres import Postgres

# No test crashes the shared Postgres, so it need not wait for the disk. Its tables are too small to gain
# from compiled queries, and it serves the workers of every process of a run.
_SHARED_OPTIONS = {"fsync": "off", "full_page_writes": "off", "jit": "off", "max_connections": "1000"}


@cache
def route():
    """WORKREG_TEST_SERVERS may force `local` or `containers`."""
    if chosen := os.environ.get("WORKREG_TEST_SERVERS"):
        return chosen
    sockets = (Path("/var/run/docker.sock"), Path.home() / ".docker/run/docker.sock")
    if not (os.environ.get("DOCKER_HOST") or any(path.exists() for path in sockets)):
        return "local"
    import docker

    try:
        return "containers" if docker.from_env(timeout=3).ping() else "local"
    except (docker.errors.DockerException, OSError):
        return "local"


class LocalPostgres:
    def __init__(self, folder):
        self._server = Postgres(folder, free_port(), secrets.token_hex(8), os.environ)
        self.url = self._server.url
        self.stop = self._server.child.stop
        self.child = self._server.child
        self.log = self._server.child.log

    async def start(self):
        await self._server.start()


class SharedPostgres(LocalPostgres):
    async def start(self):
        with patch.dict("workreg_workers.dev.postgres._OPTIONS", _SHARED_OPTIONS):
            await super().start()


class RunningPostgres:
    """A server that another process has started."""

    def __init__(self, url):
        self._server_url = url.rpartition("/")[0]

    def url(self, database):
        return f"{self._server_url}/{database}"


class LocalNats:
    def __init__(self, folder, authority, more_config=""):
        self._server = NatsServer(folder, free_port(), authority, os.environ, more_config)
        self.url = self._server.url
        self.stop = self._server.child.stop
        self.start = self._server.start


class ContainerPostgres:
    def __init__(self, _folder):
        from testcontainers.postgres import PostgresContainer

        self._container = PostgresContainer("postgres:17", driver=None)
        self._container.with_command(["postgres", *(f"--{k}={v}" for k, v in _SHARED_OPTIONS.items())])
        self.stop = self._container.stop

    async def start(self):
        self._container.start()

    def url(self, database):
        return f"{self._container.get_connection_url().rpartition('/')[0]}/{database}"


class ContainerNats:
    def __init__(self, folder, authority):
        from testcontainers.core.container import DockerContainer
        from testcontainers.core.wait_strategies import LogMessageWaitStrategy

        config = folder / "container.conf"
        config.write_text('jetstream: {store_dir: "/data"}\n' + authority.server_config("/data/accounts"))
        self._container = (
            DockerContainer("nats:2.11")
            .with_volume_mapping(config, "/etc/workreg.conf")
            .with_command("-c /etc/workreg.conf")
            .with_exposed_ports(4222)
            .waiting_for(LogMessageWaitStrategy("Server is ready"))
        )
        self.stop = self._container.stop

    async def start(self):
        self._container.start()
        self.url = (
            f"nats://{self._container.get_container_host_ip()}:{self._container.get_exposed_port(4222)}"
        )


def started(server):
    asyncio.run(server.start())
    return server


def postgres(folder):
    return (ContainerPostgres if route() == "containers" else SharedPostgres)(folder)


def nats(folder, authority, *, local=False):
    return (ContainerNats if route() == "containers" and not local else LocalNats)(folder, authority)


class Cluster:
    """Three nodes of NATS on loopback."""

    def __init__(self, folder, authority):
        routes, self.nodes = [free_port() for _ in range(3)], []
        urls = ", ".join(f'"nats://127.0.0.1:{port}"' for port in routes)
        for number, port in enumerate(routes):
            config = (
                f'server_name: n{number}\ncluster: {{name: c, listen: "127.0.0.1:{port}", routes: [{urls}]}}'
            )
            (folder / f"n{number}").mkdir()
            self.nodes.append(NatsServer(folder / f"n{number}", free_port(), authority, os.environ, config))
        self.url = ",".join(node.url for node in self.nodes)

    async def start(self):
        for node in self.nodes:
            await node.start()

    def stop(self):
        for node in self.nodes:
            node.child.stop()
