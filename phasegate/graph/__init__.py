"""Wiring and routing of the graphs."""
