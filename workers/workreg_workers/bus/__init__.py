"""The workers' use of NATS: the connection, events, waking each other, and the copy of access."""
