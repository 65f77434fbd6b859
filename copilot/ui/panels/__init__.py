"""Views of a CallState, running or finished. They ask for changes only through signals."""
