"""The workreg SDK. Start from `Client`."""

__version__ = "0.1.0"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from workreg.blocking import BlockingClient, BlockingWork
    from workreg.client import Client
    from workreg.git.command import GitError
    from workreg.profiles import ProfileError
    from workreg.unanswered import Unanswered
    from workreg.work.keeper import Work
    from workreg_contracts.areas import Area
    from workreg_contracts.errors import Code, WorkError
    from workreg_contracts.tracing import traceparent

# These are imported on first use, so that an agent's hook starts without importing NATS.
_HOMES = {
    "Area": "workreg_contracts.areas",
    "BlockingClient": "workreg.blocking",
    "BlockingWork": "workreg.blocking",
    "Client": "workreg.client",
    "Code": "workreg_contracts.errors",
    "GitError": "workreg.git.command",
    "ProfileError": "workreg.profiles",
    "Unanswered": "workreg.unanswered",
    "Work": "workreg.work.keeper",
    "WorkError": "workreg_contracts.errors",
    "traceparent": "workreg_contracts.tracing",
}

__all__ = [
    "Area",
    "BlockingClient",
    "BlockingWork",
    "Client",
    "Code",
    "GitError",
    "ProfileError",
    "Unanswered",
    "Work",
    "WorkError",
    "traceparent",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'workreg' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
