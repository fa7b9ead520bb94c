"""The statements for events on their way out, and for those who want them."""
