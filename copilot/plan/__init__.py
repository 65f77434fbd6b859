"""What is prepared before a call."""
