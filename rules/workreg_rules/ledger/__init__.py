"""Validating the ledger's events, and showing its entries."""
