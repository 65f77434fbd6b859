"""Settings, keys, model downloads and the Claude client."""
