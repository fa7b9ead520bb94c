"""The `queries` role: checks and reads."""

from workreg_contracts import operations
from workreg_workers.role import Role
from workreg_workers.roles.queries.audit import read_audit
from workreg_workers.roles.queries.board import Boards
from workreg_workers.roles.queries.check import check
from workreg_workers.roles.queries.gate import gate
from workreg_workers.roles.queries.items import get_item, list_items, list_repos
from workreg_workers.roles.queries.ledger import active_claims
from workreg_workers.roles.queries.overlap_events import read_overlap_events
from workreg_workers.roles.queries.overlaps import get_overlap, list_overlaps, repo_overlaps
from workreg_workers.roles.queries.registry import Surveys, whoami
from workreg_workers.roles.queries.report import report
from workreg_workers.services import Handlers, Services


def role(services: Services) -> Role:
    handlers: Handlers = {
        operations.CHECK: check,
        operations.GET: get_item,
        operations.LIST: list_items,
        operations.OVERLAPS: list_overlaps,
        operations.OVERLAP: get_overlap,
        operations.OVERLAP_EVENTS: read_overlap_events,
        operations.REPOS: list_repos,
        operations.REPO_OVERLAPS: repo_overlaps,
        operations.BOARD: Boards(services).board,
        operations.GATE: gate,
        operations.AUDIT: read_audit,
        operations.REPORT: report,
        operations.WHOAMI: whoami,
        operations.HEALTH: Surveys(services).health,
        operations.ACTIVE_CLAIMS: active_claims,
    }
    return Role(handlers=handlers)
