"""Recognising the paths that the registry must never record."""
