"""Reaching a registry: profiles, signing in, NATS and the gateway."""
