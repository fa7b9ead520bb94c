"""The `workreg-server` command. Importing a module of this package adds its commands."""

from workreg_workers.cli import access, organisations, running  # noqa: F401
from workreg_workers.cli.base import main

__all__ = ["main"]
