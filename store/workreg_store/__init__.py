"""All SQL and migrations. Each function is one named statement."""
