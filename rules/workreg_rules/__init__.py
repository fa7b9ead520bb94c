"""The rules of the registry, as pure functions."""
