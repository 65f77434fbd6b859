"""Saved calls."""
