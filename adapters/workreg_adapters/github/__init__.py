"""Calling GitHub: one transport, and the queries for a ledger in Discussions."""
