"""Gives JetStream's streams their replicas, and a size limit where the NATS account requires one."""

from nats.js import JetStreamContext, api
from nats.js.errors import APIError

from workreg_workers.runtime.settings import Settings

_SIZE = "WORKREG_STREAM_MEGABYTES"
# These are JetStream's error codes.
_SIZE_REQUIRED = 10113
_TOO_LARGE = (10002, 10047, 10122)
_NOT_ENABLED = (10039, 10076)


async def create(jetstream: JetStreamContext, config: api.StreamConfig, settings: Settings) -> None:
    """A limit reserves that much of the account's storage, so it is set only if it is chosen or required."""
    config = config.evolve(num_replicas=settings.stream_replicas)
    try:
        await jetstream.add_stream(_limited(config, settings) if _SIZE in settings.values else config)
    except APIError as error:
        if error.err_code != _SIZE_REQUIRED:
            raise
        await jetstream.add_stream(_limited(config, settings))


async def resize(jetstream: JetStreamContext, config: api.StreamConfig, settings: Settings) -> None:
    wanted = config.evolve(num_replicas=settings.stream_replicas)
    if _SIZE in settings.values:
        wanted = _limited(wanted, settings)
    if wanted != config:
        await jetstream.update_stream(wanted)


def explain(error: Exception, settings: Settings) -> str:
    if isinstance(error, APIError) and error.err_code in _TOO_LARGE:
        return f"{error.description}; lower {_SIZE} from {settings.stream_megabytes}, or raise that limit"
    if isinstance(error, APIError) and error.description and error.err_code not in _NOT_ENABLED:
        return error.description
    return f"is JetStream on for this account? {error}"


def _limited(config: api.StreamConfig, settings: Settings) -> api.StreamConfig:
    """A full stream refuses new messages, which then wait in Postgres. By default it would drop old ones."""
    return config.evolve(max_bytes=settings.stream_megabytes * 10**6, discard=api.DiscardPolicy.NEW)
