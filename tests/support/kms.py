"""Key management services on loopback, with dummy credentials."""

import os
import subprocess
from contextlib import suppress

import boto3
import hvac
from moto.server import ThreadedMotoServer

from tests.support.ports import free_port
from tests.support.programs import program
from tests.support.waiting import eventually
from workreg_workers.dev.children import stop_with_parent


class Vault:
    def __init__(self, folder):
        address = f"127.0.0.1:{free_port()}"
        self.environment = {
            "VAULT_ADDR": f"http://{address}",
            "VAULT_TOKEN": "dummy",
            "NO_PROXY": "127.0.0.1",
        }
        options = [
            "-dev",
            "-dev-no-store-token",
            "-dev-root-token-id=dummy",
            f"-dev-listen-address={address}",
        ]
        self._process = subprocess.Popen(
            [program("vault"), "server", *options],
            env={"HOME": str(folder), "PATH": os.environ["PATH"]},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            preexec_fn=stop_with_parent(),
        )
        self.client = hvac.Client(f"http://{address}", token="dummy")
        self.client.session.trust_env = False

    async def start(self):
        def mounted():
            with suppress(OSError, hvac.exceptions.VaultError):
                return self.client.sys.enable_secrets_engine("transit").ok

        await eventually(mounted, 60)

    def new_key(self, name, derived=True):
        self.client.secrets.transit.create_key(name, derived=derived)
        return f"vault:transit/{name}"

    def stop(self):
        self.client.adapter.close()
        self._process.terminate()
        self._process.wait()


class Moto:
    def __init__(self, _folder):
        port = free_port()
        self._server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
        self.environment = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ENDPOINT_URL_KMS": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": "dummy",
            "AWS_SECRET_ACCESS_KEY": "dummy",
            "AWS_DEFAULT_REGION": "eu-west-1",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
            "NO_PROXY": "127.0.0.1",
        }
        self.stop = self._server.stop

    async def start(self):
        self._server.start()

    def new_key(self, _name):
        """Call it with `environment` set."""
        return "aws:" + boto3.Session().client("kms").create_key()["KeyMetadata"]["Arn"]
