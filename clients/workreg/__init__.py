"""The workreg SDK. Start from `Client`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from workreg.client import Client
    from workreg.profiles import ProfileError
    from workreg.transport import Unanswered
    from workreg_contracts.areas import Area
    from workreg_contracts.errors import Code, WorkError

# Imported on first use, so that an agent's hook starts without paying for NATS.
_HOMES = {
    "Area": "workreg_contracts.areas",
    "Client": "workreg.client",
    "Code": "workreg_contracts.errors",
    "ProfileError": "workreg.profiles",
    "Unanswered": "workreg.transport",
    "WorkError": "workreg_contracts.errors",
}

__all__ = ["Area", "Client", "Code", "ProfileError", "Unanswered", "WorkError"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'workreg' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
