"""Each module here describes one language. A new module is found without being registered."""
