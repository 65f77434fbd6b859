"""The loan agents, and their arithmetic."""
