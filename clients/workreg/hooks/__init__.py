"""Agent hosts' hooks: installing them, and answering them."""
