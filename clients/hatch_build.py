"""Adds the packages that the client shares with the server to the client's wheel and sdist."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedPackages(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        is_unpacked_sdist = (root / "PKG-INFO").exists()
        for folder in ("adapters", "contracts"):
            package = f"workreg_{folder}"
            source = root / package if is_unpacked_sdist else root.parent / folder / package
            build_data["force_include"][str(source)] = package
