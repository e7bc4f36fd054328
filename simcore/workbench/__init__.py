"""A comparison that plays on while its numbers are moved."""
