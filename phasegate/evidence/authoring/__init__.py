"""Writing a detection: drafting it from events, backtesting it, and shipping it."""
