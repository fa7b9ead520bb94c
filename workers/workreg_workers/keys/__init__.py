"""Per-organisation keys, and the key management services that wrap them."""
