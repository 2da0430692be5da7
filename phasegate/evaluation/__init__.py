"""Scoring investigations against cases whose verdict is known."""
