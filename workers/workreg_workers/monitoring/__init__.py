"""A worker reports on itself through metrics, probes and NATS service discovery."""
