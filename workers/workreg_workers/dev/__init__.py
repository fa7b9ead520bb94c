"""The `dev` command runs Postgres, NATS and every role on loopback, with no set-up."""
