"""Taking requests from NATS, sharing the worker fairly among their senders, and answering them."""
