"""Passes over the transcript that propose ticks, a question, a note and chapters."""
