"""The `gateway` role: the bus's operations and events over HTTP, and the board. It holds no rules."""
