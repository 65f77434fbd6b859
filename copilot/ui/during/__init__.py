"""What surrounds the panels while a call runs: its controls, notices and the compact strip."""
