"""Sources of sound, their alignment, and echo cancelling."""
