"""The work behind the administrative commands of `workreg-server`."""
