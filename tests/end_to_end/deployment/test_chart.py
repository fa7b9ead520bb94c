"""What Helm renders of the chart. test_kubernetes.py installs it."""

import json
import re
from functools import reduce

import pytest
import yaml
from prometheus_client import generate_latest

import workreg
from tests.support.kubernetes import CHART, helm
from tests.support.manual import blocks, page
from workreg_workers import worker
from workreg_workers.runtime import settings

pytestmark = pytest.mark.slow


@pytest.fixture
def render(tmp_path):
    def render(values, release="workreg"):
        """Returns the objects by kind and component, or else Helm's complaint."""
        (tmp_path / "values.yaml").write_text(values if isinstance(values, str) else json.dumps(values))
        with helm(tmp_path, "template", release, CHART, "--values", tmp_path / "values.yaml") as running:
            output = running.stdout.read()
        if running.returncode:
            return output
        return {
            (each["kind"], each["metadata"]["labels"]["app.kubernetes.io/component"]): each
            for each in yaml.safe_load_all(output)
            if each
        }

    return render


def pods_of(objects):
    kinds = ("Deployment", "Job")
    return {name: each["spec"]["template"]["spec"] for (kind, name), each in objects.items() if kind in kinds}


def variables_of(pod):
    return {each["name"]: each["value"] for each in pod["containers"][0]["env"] if "value" in each}


def test_each_role_has_a_confined_pod_and_only_the_signer_has_the_signing_keys(render):
    objects = render({"roles": {"bridge": {"enabled": True}}}, release="r" * 53)
    pods = pods_of(objects)

    assert set(pods) == {*worker.ROLES, "migrate"}
    assert [name for name, pod in pods.items() if "authority" in str(pod).lower()] == ["signer"]
    for name, pod in pods.items():
        [container] = pod["containers"]
        assert container["args"] == (["run", name] if name in worker.ROLES else [name])
        assert container["image"] == f"workreg:{workreg.__version__}"
        assert container["securityContext"]["readOnlyRootFilesystem"]
        assert pod["securityContext"]["runAsNonRoot"]
        assert settings.parse(variables_of(pod)).problems == []
    assert "Secret" not in {kind for kind, _ in objects}
    assert max(len(each["metadata"]["name"]) for each in objects.values()) <= 63


def test_the_job_is_given_the_operators_choice_after_a_restore(render):
    pod = pods_of(render({"restored": True, "restoredAccess": "revoke-all"}))["migrate"]

    assert pod["containers"][0]["args"] == ["migrate", "--restored", "--revoke-all"]


def test_autoscalers_use_metrics_that_workers_export(render):
    objects = render({"defaults": {"autoscaling": {"enabled": True}}})
    scalers = {name: each for (kind, name), each in objects.items() if kind == "HorizontalPodAutoscaler"}
    named = set(re.findall(r"workreg_\w+", str(scalers)))
    adapter = yaml.safe_load((CHART.parent / "prometheus-adapter.yaml").read_text())["rules"]
    served = "|".join(re.search('"(.*?)"', rules[0]["seriesQuery"])[1] for rules in adapter.values())

    assert len(named) == 4
    assert named <= set(re.findall(r"# TYPE (\w+) gauge", generate_latest().decode()))
    assert all(re.fullmatch(served, name) for name in named)
    fixed = {
        name for (kind, name), each in objects.items() if kind == "Deployment" and "replicas" in each["spec"]
    }
    assert fixed == {"relay", "sweeper", "signer", "notifier"}


def test_the_manuals_values_and_an_operators_own_are_used(render):
    assert ("Ingress", "gateway") in render("".join(blocks(page("kubernetes"), "yaml")))

    own = {"WORKREG_RATE_LIMIT": 10_000_000, "NATS_URL": 'a: "b" # {{ c }}'}
    roles = {"notifier": {"envFrom": [{"secretRef": {"name": "hooks"}}]}, "gateway": {"enabled": False}}
    objects = render({"settings": own, "kms": {"address": "aws:alias/k"}, "roles": roles})
    pods = pods_of(objects)

    assert {name: str(value) for name, value in own.items()}.items() <= variables_of(pods["feed"]).items()
    assert [name for name, pod in pods.items() if "hooks" in str(pod)] == ["notifier"]
    assert "kms.key" not in str(pods)
    assert "gateway" not in {name for _, name in objects}


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"roles": {"comands": {}}}, "comands"),
        ({"roles": {"feed": {"replicas": -1}}}, "replicas"),
        ({"database": {"url": "postgresql://a:b@c/d"}}, "url"),
        ({"ingress": {"enabled": True}}, "httpUrl"),
        ({"ingress": {"enabled": True}, "httpUrl": "https://example.com/workreg"}, "a path needs a proxy"),
        ({"roles": {"sweeper": {"autoscaling": {"enabled": True}}}}, "no lag to scale on"),
    ],
)
def test_a_mistake_in_the_values_is_named(render, values, cause):
    assert cause in render(values)


def sections_of(values, *above):
    for key, value in values.items():
        if isinstance(value, dict):
            yield (*above, key)
            yield from sections_of(value, *above, key)


def test_a_section_that_is_left_empty_is_named_or_removes_no_needed_role(render):
    """Helm takes `queries:` with nothing beneath it as an order to delete the chart's own section."""
    needed, faults = set(pods_of(render({}))) - {"notifier"}, {}
    for section in sections_of(yaml.safe_load((CHART / "values.yaml").read_text())):
        found = render(reduce(lambda inner, key: {key: inner}, reversed(section), None))
        if isinstance(found, str):
            if "schema" not in found or section[-1] not in found:
                faults[".".join(section)] = "an obscure error"
        elif not needed <= set(pods_of(found)):
            faults[".".join(section)] = "a missing role"

    assert faults == {}
