"""The coordination ledger for agents: the `agent-comms` command and the MCP server."""
