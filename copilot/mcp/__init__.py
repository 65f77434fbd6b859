"""Saved calls for an MCP client: read-only, and masked."""
