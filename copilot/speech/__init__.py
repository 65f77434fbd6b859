"""From two channels of sound to turns."""
