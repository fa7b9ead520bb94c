"""`workreg-server dev`: Postgres, NATS and every role on loopback, with no set-up."""
