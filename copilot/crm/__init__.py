"""Reading accounts from a CRM, and delivering approved artifacts."""
