"""Finding overlaps and storing them. Commands, queries, the overlap role and the sweeper all use this."""
