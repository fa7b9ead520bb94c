"""What the board shows: one viewer's part of an organisation's live work, filtered, counted and ranked."""
