"""The inbox: what the post-call agents produced, to read, correct, approve and send."""
