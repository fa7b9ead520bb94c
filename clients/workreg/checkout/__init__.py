"""Reading a checkout: its changes from git, and the symbols and names in them."""
