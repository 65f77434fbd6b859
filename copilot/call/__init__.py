"""A call as a list of events, the state folded from them, and the rules. No I/O, Qt or clock."""
