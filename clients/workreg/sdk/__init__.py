"""`Client`, `BlockingClient` and the `Work` that they keep."""
