"""The statements for the report's records and summaries."""
