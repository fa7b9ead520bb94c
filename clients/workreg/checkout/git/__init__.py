"""What git knows of a piece of work: its repository, its branch, and the files that it changes."""
