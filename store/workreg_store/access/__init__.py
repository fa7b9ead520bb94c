"""The statements for organisations, principals and their credentials."""
