"""Each organisation has a key for hashing areas, which a key management service (KMS) wraps."""
