"""The `commands` role: the operations that write."""

from functools import partial

from workreg_contracts import operations
from workreg_workers.role import Role
from workreg_workers.roles.commands.ack import ack
from workreg_workers.roles.commands.ci import branch_settings, index_chunk, index_commit
from workreg_workers.roles.commands.items import Heartbeats, declare, finish, update, watch
from workreg_workers.roles.commands.ledger import post_event
from workreg_workers.roles.commands.verdicts import verdicts
from workreg_workers.services import Handlers, Services


def role(services: Services) -> Role:
    handlers: Handlers = {
        operations.DECLARE: declare,
        operations.HEARTBEAT: Heartbeats(services).heartbeat,
        operations.UPDATE: update,
        operations.FINISH: finish,
        operations.ACK: ack,
        operations.VERDICTS: verdicts,
        operations.WATCH: watch,
        operations.INDEX_CHUNK: index_chunk,
        operations.INDEX_COMMIT: index_commit,
        operations.BRANCH_SETTINGS: branch_settings,
        **{op: partial(post_event, event_type) for event_type, op in operations.POSTING.items()},
    }
    return Role(handlers=handlers)
