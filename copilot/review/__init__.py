"""After a call: the agents, their artifacts, and approval."""
