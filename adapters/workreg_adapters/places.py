"""Where a user's profiles are kept. Hooks import this module, so it avoids the slow import of `pathlib`."""

import os


def config_folder() -> str:
    return os.path.join(os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config"), "workreg")


def default_profile() -> str:
    return os.path.join(config_folder(), "profile.json")


def default_key_profile() -> str:
    return os.path.join(config_folder(), "key.json")


def chosen_profile(given: str | None = None, *, for_agent: bool = False) -> str:
    """Returns the given path, else WORKREG_PROFILE, else the default. An agent prefers the key's profile."""
    if chosen := given or os.environ.get("WORKREG_PROFILE", "").strip():
        return os.path.abspath(os.path.expanduser(chosen))
    return default_key_profile() if for_agent and os.path.exists(default_key_profile()) else default_profile()
