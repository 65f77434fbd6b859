"""The Accounts page: briefs, and what earlier calls left."""
