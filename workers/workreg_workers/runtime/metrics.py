"""The Prometheus metrics. Each label takes one of a few fixed values, so none can hold a user's data."""

from functools import cache
from itertools import product

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

REQUESTS = Counter("workreg_requests", "Requests, by operation and by error code or ok", ["op", "code"])
REQUEST_SECONDS = Histogram("workreg_request_seconds", "From arrival to reply", ["op"], buckets=_SECONDS)
REQUESTS_IN_PROGRESS = Gauge(
    "workreg_requests_in_hand", "Requests that this worker has taken and not yet answered"
)
WARNING_SECONDS = Histogram(
    "workreg_warning_seconds", "From a change to the warning that it causes", buckets=_SECONDS
)
FAILURES = Counter("workreg_failed_notices", "Tries of an event or a recomputation that failed", ["queue"])
DELIVERIES = Counter("workreg_deliveries", "Messages that the notifier tried to send", ["kind", "result"])
for _kind, _result in product(("webhook", "apprise"), ("sent", "failed")):
    DELIVERIES.labels(_kind, _result)
CACHE_BYTES = Gauge("workreg_picture_bytes", "The estimated memory of this worker's copies of live items")
CACHE_LOADS = Counter("workreg_picture_loads", "Times that a repository's live items were all read")
ROLE_READY = Gauge("workreg_role_ready", "1 for each role of this worker while it is ready, or 0", ["role"])
STREAMS = Gauge("workreg_event_streams", "Open event streams of this gateway")

# These gauges describe Postgres, so every worker reports the same values.
OUTBOX_SECONDS = Gauge("workreg_outbox_age_seconds", "The age of the oldest event that waits to be sent")
STALE_ITEMS = Gauge("workreg_stale_items", "Items that have changed since their overlaps were computed")
STALE_SECONDS = Gauge("workreg_stale_age_seconds", "The age of the oldest such change")
PARKED = Gauge("workreg_parked", "Events, items and deliveries that keep failing")
CONSUMER_LAG = Gauge("workreg_consumer_lag", "Batches of events that wait to be sent", ["queue"])


def count_request(op: str, code: str, seconds: float) -> None:
    requests, latency = _series(op, code)
    requests.inc()
    latency.observe(seconds)


@cache
def _series(op: str, code: str) -> tuple[Counter, Histogram]:
    return REQUESTS.labels(op, code), REQUEST_SECONDS.labels(op)


def totals(op: str) -> tuple[int, int, float]:
    """Returns an operation's number of requests, number of errors and total seconds so far."""
    counts = [s for metric in REQUESTS.collect() for s in metric.samples if s.labels["op"] == op]
    times = (s for metric in REQUEST_SECONDS.collect() for s in metric.samples if s.labels["op"] == op)
    errors = sum(sample.value for sample in counts if sample.labels["code"] != "ok")
    seconds = sum(sample.value for sample in times if sample.name.endswith("_sum"))
    return int(sum(sample.value for sample in counts)), int(errors), seconds
