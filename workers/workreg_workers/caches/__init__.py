"""What a worker keeps in memory so that it need not ask Postgres again. All of it can be lost."""
