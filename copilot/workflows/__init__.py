"""What both fronts do across packages."""
