"""Turning a diff into symbol areas, on the host, so that no code leaves it. Start from `reader`."""
