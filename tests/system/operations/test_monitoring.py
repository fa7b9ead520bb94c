"""Probes, metrics, logs, traces, discovery and `status`."""

import json
import re

import httpx2
import nats.micro
import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

import workreg
from tests.conftest import ROOT
from tests.support.org import REPO
from tests.support.refusals import refused
from tests.support.waiting import eventually
from tests.support.web import http
from workreg_workers.bus.connection import connect_once

TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"


def get(url):
    return httpx2.get(url, trust_env=False)


def samples(url):
    families = text_string_to_metric_families(get(f"{url}/metrics").text)
    return {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}


@pytest.mark.quick
async def test_metrics_status_and_discovery_show_requests_and_lag(own_stack, new_org):
    await own_stack.run("commands", "queries")
    org = await new_org(on=own_stack)
    await org.alice.start("a.py"), await org.bob.start("a.py")
    with refused(404, "not_found"):
        await org.alice.get("none")
    [front] = (await own_stack.probes()).values()

    await eventually(lambda: samples(front)["workreg_outbox_age_seconds",] > 0)
    found = samples(front)
    assert (found["workreg_requests_total", "ok", "declare"], found["workreg_stale_items",]) == (2, 2)
    assert found["workreg_requests_total", "context.work.not_found", "get"] == 1
    assert found["workreg_request_seconds_count", "declare"] == 2
    assert not any(word in str(found) for word in (org.id, "alice", "acme"))
    status = own_stack.command("status", "--json")
    assert (status.returncode, json.loads(status.stdout)["backlog"]["outboxRows"]) == (1, 2)
    assert "role relay, overlap, feed, sweeper" in status.stderr

    bus = await connect_once(own_stack.settings)
    info, stats = [json.loads((await bus.request(f"$SRV.{verb}")).data) for verb in ("INFO", "STATS.workreg")]
    ping = json.loads((await bus.request(f"$SRV.PING.workreg.{info['id']}")).data)
    await bus.close()
    assert nats.micro.service.ServicePing.from_dict(ping).metadata["roles"] == "commands,queries"
    assert "work.cmd.*.*.declare" in [
        each.subject for each in nats.micro.service.ServiceInfo.from_dict(info).endpoints
    ]
    counts = {
        each.name: (each.num_requests, each.num_errors)
        for each in nats.micro.service.ServiceStats.from_dict(stats).endpoints
    }
    assert (counts["declare"], counts["get"]) == ((2, 0), (1, 1))

    worker = await own_stack.run("relay", "overlap", "sweeper")
    back = (await own_stack.probes())[worker.pid]
    await eventually(lambda: samples(back)["workreg_consumer_lag", "item_events"] > 0)
    await eventually(lambda: samples(back)["workreg_warning_seconds_count",] == 2)
    rules = yaml.safe_load((ROOT / "deploy/alerts.yml").read_text())["groups"][0]["rules"]
    named = set(
        re.findall(
            r"workreg_\w+", str([rule["expr"] for rule in rules]) + (ROOT / "docs/operations.md").read_text()
        )
    )
    assert named - {key[0].removesuffix(end) for key in samples(back) | found for end in ("", "_bucket")} <= {
        "workreg_failed_notices_total"
    }


async def test_a_worker_is_alive_but_not_ready_while_a_server_is_away(own_stack):
    await own_stack.run("all")
    [url] = (await own_stack.probes()).values()
    assert get(f"{url}/readyz").status_code == 200

    own_stack.nats.stop()

    await eventually(lambda: "NATS is unreachable" in get(f"{url}/readyz").text)
    assert (get(f"{url}/livez").status_code, get(f"{url}/readyz").status_code) == (200, 503)
    await own_stack.nats.start()
    await eventually(lambda: get(f"{url}/readyz").status_code == 200)


async def test_a_traceparent_goes_from_a_command_to_its_events_and_the_log(org):
    await org.bob.start("a.py")
    await org.settled()
    workreg.traceparent.set(TRACE)
    await org.alice.start("a.py")
    workreg.traceparent.set(None)
    await org.settled()
    async with http(org, "dave") as web:
        for key, trace in (("a", TRACE), ("b", "src/secret.env")):
            await web.post(
                "/items", json={"repo": REPO, "idempotencyKey": key}, headers={"traceparent": trace}
            )
    await org.settled()

    assert [event.traceparent for event in org.alice.heard + org.bob.events_of("overlap.opened")] == [
        TRACE
    ] * 3
    assert sorted(event.traceparent or "" for event in org.dave.heard) == ["", TRACE]
    lines = [
        json.loads(line) for line in org.stack.log_text().splitlines() if org.id in line and TRACE in line
    ]
    assert len({line["request_id"] for line in lines}) == 2


def test_every_log_line_is_json(shared_stack):
    assert all("event" in json.loads(line) for line in shared_stack.log_text().splitlines())
