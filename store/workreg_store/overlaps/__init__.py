"""The statements for overlaps, their acknowledgements and their recomputation."""
