"""The ledger in the registry, for its operations and for the bridge."""
