"""A case's types and state, and its record."""
