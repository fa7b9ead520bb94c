"""The resident process. Hooks are short-lived, so one process for each user keeps their sessions' items."""
