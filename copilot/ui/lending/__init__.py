"""What a loan officer edits: rates, the lender profile and a call's facts."""
