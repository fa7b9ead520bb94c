"""The coordination ledger: its events, their envelope, and the fold that both of its homes use."""
