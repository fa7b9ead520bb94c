"""The statements for the audit and its archives."""
