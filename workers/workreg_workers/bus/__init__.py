"""NATS plumbing: the connection, requests, the stream and events."""
