"""Connecting a CRM, and choosing its records."""
