"""Discovery Copilot."""
