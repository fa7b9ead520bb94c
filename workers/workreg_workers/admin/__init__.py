"""What operators do: apply an organisation, issue and revoke credentials, migrate, export."""
