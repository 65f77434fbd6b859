"""The Calls page: every saved call, search, trends and import."""
