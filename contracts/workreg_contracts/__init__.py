"""The wire contract: messages, subjects, errors, limits and area syntax. No I/O."""
