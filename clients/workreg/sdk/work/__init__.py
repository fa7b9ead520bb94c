"""Keeping one piece of work in the registry for as long as it lasts. Start from `Client.work`."""
