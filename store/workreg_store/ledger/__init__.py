"""The statements for the ledger and its bridge."""
