"""The wire contract: messages, subjects, errors, limits, area syntax and profiles."""
