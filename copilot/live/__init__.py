"""Runs one call."""
