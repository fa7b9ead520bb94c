"""Which items overlap, how an overlap changes, and what each side sees of it."""
