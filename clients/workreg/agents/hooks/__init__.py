"""Installing hooks in agent hosts, and answering them."""
