"""One saved call: its gaps, its timeline, and the tools that correct it."""
