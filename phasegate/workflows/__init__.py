"""Phases as data, and the gates that guard them."""
