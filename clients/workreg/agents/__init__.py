"""Serving agent hosts: the hooks that they run, and the resident process behind those."""
