"""The alert rules under promtool, and the dashboard's queries against a Prometheus that scrapes workers."""

import json
import subprocess

import httpx2
import pytest
import yaml

from tests.conftest import ROOT
from tests.support import programs
from tests.support.ports import free_port
from tests.support.refusals import refused
from tests.support.waiting import eventually
from workreg_workers import worker
from workreg_workers.bus import survey
from workreg_workers.dev.children import Child

pytestmark = pytest.mark.slow

RULES_FILE = ROOT / "deploy/alerts.yml"
RULES = {rule["alert"]: rule for rule in yaml.safe_load(RULES_FILE.read_text())["groups"][0]["rules"]}
REQUIRED = list(survey.REQUIRED_ROLES)

# A series has one value a minute for half an hour.
STEADY, STOPS, TURNS_UNREADY, RESTARTS = "1x30", "1x5 stale", "1x5 0x24", "1x28 0 1"


def ready(role, instance="a"):
    return f'workreg_role_ready{{role="{role}",instance="{instance}"}}'


HEALTHY = {ready(role): STEADY for role in worker.ROLES} | {
    'workreg_requests_total{op="get",code="ok"}': "0+1000x30",
    'workreg_requests_total{op="get",code="context.work.not_found"}': "0+500x30",
    'workreg_requests_total{op="get",code="context.work.busy"}': "0+5x30",
    'workreg_warning_seconds_bucket{le="5"}': "0+100x30",
    'workreg_warning_seconds_bucket{le="10"}': "0+100x30",
    'workreg_warning_seconds_bucket{le="+Inf"}': "0+100x30",
    "workreg_outbox_age_seconds": "29x30",
    "workreg_stale_age_seconds": "29x30",
    'workreg_consumer_lag{queue="item_events"}': "100x30",
    "workreg_parked": "0x30",
}


def missing(role):
    if role in REQUIRED:
        return "WorkregRoleIsMissing", "critical", {"role": role}
    if role == "signer":
        return "WorkregSignerIsMissing", "critical", {"role": role}
    return "WorkregOptionalRoleIsMissing", "warning", {"role": role}


# Each case has the series that differ from `HEALTHY`, and the only alert that must fire, if any.
CASES = [
    ({}, None),
    *(({ready(role): how}, missing(role)) for role in worker.ROLES for how in (STOPS, TURNS_UNREADY)),
    *(({ready(role): None}, missing(role) if role in REQUIRED else None) for role in worker.ROLES),
    ({ready("commands"): RESTARTS}, None),
    ({ready("commands"): STOPS, ready("commands", "b"): STEADY}, None),
    (dict.fromkeys(HEALTHY, STOPS), ("WorkregIsGone", "critical", {})),
    (
        {'workreg_requests_total{op="get",code="context.work.keys_unavailable"}': "0+20x30"},
        ("WorkregRequestsFail", "critical", {}),
    ),
    ({"workreg_outbox_age_seconds": "31x30"}, ("WorkregOutboxIsStuck", "critical", {})),
    ({"workreg_stale_age_seconds": "31x30"}, ("WorkregOverlapsAreStale", "critical", {})),
    ({'workreg_warning_seconds_bucket{le="5"}': "0+95x30"}, ("WorkregWarningsAreLate", "warning", {})),
    (
        {'workreg_consumer_lag{queue="item_events"}': "101x30"},
        ("WorkregConsumerLags", "warning", {"queue": "item_events"}),
    ),
    ({"workreg_parked": "1x30"}, ("WorkregHasParkedWork", "warning", {})),
]


def promtool_test(changes, alert):
    samples = []
    if alert:
        name, severity, labels = alert
        labels = labels | {"alertname": name, "severity": severity}
        samples = [{"labels": "{" + ",".join(f'{k}="{v}"' for k, v in labels.items()) + "}", "value": 1}]
    firing = 'sum without (alertstate) (ALERTS{alertstate="firing"})'
    return {
        "name": str(changes),
        "interval": "1m",
        "input_series": [{"series": k, "values": v} for k, v in (HEALTHY | changes).items() if v],
        "promql_expr_test": [{"expr": firing, "eval_time": "29m", "exp_samples": samples}],
    }


def test_each_fault_fires_its_own_alert_and_no_other(tmp_path):
    tests = {"rule_files": [str(RULES_FILE)], "tests": [promtool_test(*case) for case in CASES]}
    (tmp_path / "tests.yml").write_text(json.dumps(tests))

    command = [programs.prometheus().path.with_name("promtool"), "test", "rules", tmp_path / "tests.yml"]
    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
    assert {alert[0] for _, alert in CASES if alert} == set(RULES)


async def test_prometheus_has_data_for_every_panel_and_notices_a_stopped_role(own_stack, new_org, tmp_path):
    ports = [free_port() for _ in range(3)]
    commands_address, others_address, address = (f"127.0.0.1:{port}" for port in ports)
    own_stack.configure(WORKREG_METRICS_LISTEN=commands_address)
    commands = await own_stack.run("commands")
    own_stack.configure(WORKREG_METRICS_LISTEN=others_address)
    await own_stack.run(*(role for role in REQUIRED if role != "commands"))
    org = await new_org(on=own_stack)
    targets = {"targets": [commands_address, others_address], "labels": {"namespace": "ns", "pod": "p"}}
    config = {
        "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
        "rule_files": [str(RULES_FILE)],
        "scrape_configs": [{"job_name": "workreg", "static_configs": [targets]}],
    }
    (tmp_path / "prometheus.yml").write_text(json.dumps(config))

    def query(expression):
        answer = httpx2.get(f"http://{address}/api/v1/query", params={"query": expression}, trust_env=False)
        assert answer.status_code == 200, (expression, answer.text)
        return answer.json()["data"]["result"]

    async def is_ready():
        return "Server is ready" in prometheus.log.read_text()

    dashboard = json.loads((ROOT / "deploy/grafana-dashboard.json").read_text())
    adapter = yaml.safe_load((ROOT / "deploy/helm/prometheus-adapter.yaml").read_text())["rules"]
    waiting = [
        target["expr"].replace("$job", "workreg").replace("$__rate_interval", "1m")
        for panel in dashboard["panels"]
        for target in panel["targets"]
    ]
    assert len(waiting) >= 14
    for kind, name in (("custom", "workreg_requests_in_hand"), ("external", "workreg_stale_items")):
        [rule] = adapter[kind]
        filled = rule["metricsQuery"].replace("<<.Series>>", name).replace("<<.GroupBy>>", "pod")
        waiting += [rule["seriesQuery"], filled.replace("<<.LabelMatchers>>", 'namespace="ns"')]

    async def all_have_data():
        for host in (org.alice, org.bob):
            await host.start(f"{len(await org.alice.items()) // 2}.py")
        with refused(404, "not_found"):
            await org.alice.get("none")
        waiting[:] = [each for each in waiting if all(row["value"][1] == "NaN" for row in query(each))]
        return not waiting

    def missing_roles():
        return [row["metric"]["role"] for row in query('ALERTS{alertname=~".*IsMissing"}')]

    prometheus = Child("prometheus", tmp_path)
    try:
        options = [
            "--config.file=prometheus.yml",
            "--storage.tsdb.path=data",
            f"--web.listen-address={address}",
        ]
        await prometheus.start(programs.prometheus(), options, is_ready, cwd=tmp_path)
        await eventually(lambda: len(query("workreg_role_ready == 1")) == len(REQUIRED), 90)
        await eventually(all_have_data, 90)
        await eventually(lambda: missing_roles() == [], 60)

        commands.kill()

        await eventually(lambda: missing_roles() == ["commands"], 60)
    finally:
        prometheus.stop()
