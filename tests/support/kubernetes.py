"""A real kube-apiserver and etcd on loopback, with no controller and no node, and Helm to drive them."""

import base64
import json
import os
import secrets
import ssl
import subprocess
import sys
from pathlib import Path

import httpx2

from tests.conftest import ROOT
from tests.support import certificates
from tests.support.ports import free_port
from tests.support.programs import program
from workreg_workers.dev.children import Child, stop_with_parent
from workreg_workers.dev.programs import Program

CHART = ROOT / "deploy/helm/workreg"


def helm(home, *arguments):
    """Starts Helm, which knows only of the cluster in the file `kubeconfig` in `home`, if there is one."""
    return subprocess.Popen(
        [program("helm", "kubernetes-helm"), *arguments],
        env={"HOME": str(home), "KUBECONFIG": str(home / "kubeconfig")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


class ApiServer:
    def __init__(self, folder):
        self._folder = folder
        self._etcd, self._server = Child("etcd", folder), Child("kube-apiserver", folder)

    async def start(self):
        port, client_port, peer_port = (free_port() for _ in range(3))
        url, etcd, peer = (
            f"https://127.0.0.1:{port}",
            *(f"http://127.0.0.1:{n}" for n in (client_port, peer_port)),
        )
        (certificate, key), token = certificates.write(self._folder), secrets.token_hex(16)
        (self._folder / "tokens.csv").write_text(f"{token},test,test,system:masters\n")
        kubeconfig = {
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "clusters": [
                {"name": "test", "cluster": {"server": url, "certificate-authority": str(certificate)}}
            ],
            "users": [{"name": "test", "user": {"token": token}}],
        }
        (self._folder / "kubeconfig").write_text(json.dumps(kubeconfig))
        self.http = httpx2.Client(
            base_url=url,
            verify=ssl.create_default_context(cafile=certificate),
            headers={"Authorization": f"Bearer {token}"},
            trust_env=False,
            timeout=60,
        )

        async def etcd_is_ready():
            return "ready to serve client requests" in self._etcd.log.read_text()

        async def is_ready():
            try:
                return self.http.get("/readyz").is_success
            except httpx2.TransportError:
                return False

        options = [f"--{name}-client-urls={etcd}" for name in ("listen", "advertise")]
        options += [f"--{name}-peer-urls={peer}" for name in ("listen", "initial-advertise")]
        options += [f"--initial-cluster=default={peer}", "--data-dir=etcd"]
        await self._etcd.start(Program(program("etcd"), {}, None), options, etcd_is_ready, cwd=self._folder)
        options = [
            f"--etcd-servers={etcd}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            f"--secure-port={port}",
            f"--tls-cert-file={certificate}",
            f"--tls-private-key-file={key}",
            "--token-auth-file=tokens.csv",
            f"--service-account-issuer={url}",
            f"--service-account-key-file={certificate}",
            f"--service-account-signing-key-file={key}",
            "--service-cluster-ip-range=10.0.0.0/24",
        ]
        server = Program(program("kube-apiserver", "kubernetes-server"), {}, None)
        await self._server.start(server, options, is_ready, cwd=self._folder)

    def stop(self):
        self._server.stop()
        self._etcd.stop()

    def create(self, path, body, **parameters):
        answer = self.http.post(path, json=body, params=parameters)
        assert answer.is_success, answer.text

    def get(self, path):
        return self.http.get(path).raise_for_status().json()


class LocalPod:
    """Runs a pod's container as a process, with the command, variables and secret files that it would get.

    Only the mounts' paths and the ports differ. `secret(name)` returns a Secret as the API server has it.
    """

    def __init__(self, spec, secret, folder):
        [self.container] = spec["containers"]
        self.ports = {port["name"]: free_port() for port in self.container.get("ports", ())}

        def value_of(name, key):
            return base64.b64decode(secret(name)["data"][key])

        (folder / "secrets").mkdir(parents=True)
        [volume] = [each["projected"] for each in spec["volumes"] if "projected" in each]
        for source in (each["secret"] for each in volume["sources"]):
            for item in source["items"]:
                (folder / "secrets" / item["path"]).write_bytes(value_of(source["name"], item["key"]))
                (folder / "secrets" / item["path"]).chmod(volume["defaultMode"])
        self._environment = {"HOME": str(folder / "no-home"), "PATH": str(Path(sys.executable).parent)}
        for variable in self.container["env"]:
            value = variable.get("value") or value_of(**variable["valueFrom"]["secretKeyRef"]).decode()
            for port in self.container.get("ports", ()):
                value = value.replace(
                    f"0.0.0.0:{port['containerPort']}", f"127.0.0.1:{self.ports[port['name']]}"
                )
            self._environment[variable["name"]] = value.replace("/secrets/", f"{folder}/secrets/")
        self.process = subprocess.Popen(
            [*self.container["command"], *self.container["args"]],
            env=self._environment,
            cwd=os.sep,
            preexec_fn=stop_with_parent(),
        )

    def passes(self, probe):
        request = self.container[probe]["httpGet"]
        try:
            url = f"http://127.0.0.1:{self.ports[request['port']]}{request['path']}"
            return httpx2.get(url, trust_env=False).is_success
        except httpx2.TransportError:
            return False

    def exec(self, *command, **options):
        return subprocess.run(command, env=self._environment, capture_output=True, text=True, **options)
