"""Describing overlaps and live work to a person, or in an agent's context."""
