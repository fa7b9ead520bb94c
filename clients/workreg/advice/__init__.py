"""Overlaps and live work, in words for a person or for an agent's context."""
