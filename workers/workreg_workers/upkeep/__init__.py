"""The upkeep of stored data that both a role and an operator's command may have to do."""
