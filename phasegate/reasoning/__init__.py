"""The two reasoners, and the checks on what they claim."""
