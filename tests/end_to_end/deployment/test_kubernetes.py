"""The chart, installed and upgraded on a real API server. No pod runs; their commands run as processes."""

import base64
import json
import os

import httpx2
import pytest

from tests.conftest import ROOT
from tests.support.kubernetes import CHART, ApiServer, LocalPod, helm
from tests.support.stack import Stack
from tests.support.waiting import eventually
from workreg import Client
from workreg_workers import worker

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(900),
    pytest.mark.skipif("WORKREG_TEST_KUBERNETES" not in os.environ, reason="`make test-kubernetes` runs it"),
]

CORE, APPS, BATCH, POLICY, SCALING, NETWORKING = (
    f"/{group}/namespaces/workreg"
    for group in (
        "api/v1",
        "apis/apps/v1",
        "apis/batch/v1",
        "apis/policy/v1",
        "apis/autoscaling/v2",
        "apis/networking.k8s.io/v1",
    )
)


class Cluster(ApiServer):
    """A namespace that enforces the `restricted` Pod Security Standard, with the Secrets of a stack."""

    def __init__(self, folder):
        super().__init__(folder)
        self.pods = []

    async def start(self, stack):
        await super().start()
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        self.create("/api/v1/namespaces", {"metadata": {"name": "workreg", "labels": labels}})
        self.create(f"{CORE}/serviceaccounts", {"metadata": {"name": "default"}})
        for name, files in (("workers", ["worker.creds", "kms.key"]), ("authority", ["authority.json"])):
            self.add_secret(f"workreg-{name}", {file: (stack.folder / file).read_text() for file in files})
        self.add_secret("workreg-database", {"uri": stack.database_url})

    def add_secret(self, name, texts):
        data = {key: base64.b64encode(text.encode()).decode() for key, text in texts.items()}
        self.create(f"{CORE}/secrets", {"metadata": {"name": name}, "data": data})

    def by_name(self, path):
        return {each["metadata"]["name"].removeprefix("workreg-"): each for each in self.get(path)["items"]}

    def run_pod(self, template):
        """The API server first admits the pod, as it would for a controller."""
        pod = {"metadata": template["metadata"] | {"name": "trial"}, "spec": template["spec"]}
        self.create(f"{CORE}/pods", pod, dryRun="All", fieldValidation="Strict")
        folder = self._folder / f"pod-{len(self.pods)}"
        self.pods.append(LocalPod(pod["spec"], lambda name: self.get(f"{CORE}/secrets/{name}"), folder))
        return self.pods[-1]

    async def upgrade(self, values):
        """Runs the migration's Job when Helm asks for it, and returns Helm's exit status and output."""
        (self._folder / "values.json").write_text(json.dumps(values))
        options = ["--install", "--namespace", "workreg", "--values", self._folder / "values.json"]
        with helm(self._folder, "upgrade", "workreg", CHART, *options) as running:

            def new_job():
                jobs = [job for job in self.by_name(f"{BATCH}/jobs").values() if not job["status"]]
                assert jobs or running.poll() is None, running.stdout.read()
                return jobs

            [job] = await eventually(new_job, 120)
            self._finish(job, self.run_pod(job["spec"]["template"]).process.wait() == 0)
            return running.wait(), running.stdout.read()

    def _finish(self, job, has_succeeded):
        now = job["metadata"]["creationTimestamp"]
        kinds = ["SuccessCriteriaMet", "Complete"] if has_succeeded else ["FailureTarget", "Failed"]
        status = {"startTime": now, "conditions": [{"type": kind, "status": "True"} for kind in kinds]}
        status |= {"succeeded": 1, "completionTime": now} if has_succeeded else {"failed": 1}
        path = f"{BATCH}/jobs/{job['metadata']['name']}/status"
        self.http.put(path, json=job | {"status": status}).raise_for_status()

    def stop(self):
        for pod in self.pods:
            pod.process.terminate()
        for pod in self.pods:
            pod.process.wait()
        super().stop()


@pytest.fixture
async def stack(tmp_path, postgres):
    stack = await Stack(tmp_path, postgres, local=True).start(migrate=False)
    yield stack
    stack.stop()


@pytest.fixture
async def cluster(stack, tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        await cluster.start(stack)
        yield cluster
    finally:
        cluster.stop()


async def test_the_chart_installs_serves_and_upgrades(stack, cluster, tmp_path):
    values = {"nats": {"url": stack.nats.url}, "maxRemovals": 1, "roles": {"bridge": {"enabled": True}}}

    status, output = await cluster.upgrade(values)

    assert status == 0, output
    deployments = cluster.by_name(f"{APPS}/deployments")
    assert set(deployments) == set(cluster.by_name(f"{POLICY}/poddisruptionbudgets")) == set(worker.ROLES)
    pods = {role: cluster.run_pod(each["spec"]["template"]) for role, each in deployments.items()}
    for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
        await eventually(lambda probe=probe: all(pod.passes(probe) for pod in pods.values()), 240)
    await serves(pods, tmp_path)

    values |= {
        "image": {"tag": "next"},
        "httpUrl": "https://workreg.example.com",
        "ingress": {"enabled": True, "tlsSecretName": "tls"},
        "defaults": {"autoscaling": {"enabled": True}},
        "roles": {},
    }
    status, output = await cluster.upgrade(values | {"settings": {"WORKREG_LOG_LEVEL": "loud"}})
    assert (status, cluster.by_name(f"{APPS}/deployments")) == (1, deployments), output

    status, output = await cluster.upgrade(values)

    assert status == 0, output
    upgraded = cluster.by_name(f"{APPS}/deployments")
    assert set(upgraded) == set(worker.ROLES) - {"bridge"}
    assert {each["spec"]["template"]["spec"]["containers"][0]["image"] for each in upgraded.values()} == {
        "workreg:next"
    }
    scaled = set(cluster.by_name(f"{SCALING}/horizontalpodautoscalers"))
    assert scaled == {"commands", "queries", "overlap", "feed", "gateway"}
    [rule] = cluster.by_name(f"{NETWORKING}/ingresses")["gateway"]["spec"]["rules"]
    assert rule["host"] == "workreg.example.com"
    selector = cluster.by_name(f"{CORE}/services")["gateway"]["spec"]["selector"].items()
    labels = {role: each["spec"]["template"]["metadata"]["labels"] for role, each in upgraded.items()}
    assert [role for role in labels if selector <= labels[role].items()] == ["gateway"]


async def serves(pods, folder):
    """The operator's commands work in the signer's pod, and two people are then warned of each other."""
    admin, file = pods["signer"], (ROOT / "examples/acme.toml").read_text()
    for command in (["org", "apply", "/dev/stdin"], ["issue", "acme", "--all", "--out", folder / "profiles"]):
        done = admin.exec("workreg-server", *command, input=file)
        assert done.returncode == 0, done.stderr
    await eventually(lambda: admin.exec("workreg-server", "status").returncode == 0, 120)
    async with Client(folder / "profiles/alice.json") as alice, Client(folder / "profiles/bob.json") as bob:
        for client in (alice, bob):
            await client.declare("acme/api", declared_areas=["a.py"])
        assert (await eventually(alice.overlaps))[0].other.owner.id == "bob"
    assert httpx2.get(f"http://127.0.0.1:{pods['gateway'].ports['http']}/", trust_env=False).is_success
    cut_short = admin.exec("workreg-server", "org", "apply", "/dev/stdin", input='id = "acme"')
    assert (cut_short.returncode, "WORKREG_MAX_REMOVALS" in cut_short.stderr) == (1, True)
