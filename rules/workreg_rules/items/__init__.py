"""Validating, hashing, indexing and showing work items."""
