"""The resident process: one for each user, which keeps sessions' items for short-lived hooks."""
