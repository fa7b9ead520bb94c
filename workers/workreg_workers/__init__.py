"""The workers and the `workreg-server` command."""
