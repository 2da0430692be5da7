"""The guide's nodes."""
