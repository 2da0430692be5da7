"""The one way from a log record to text that may be shown: decode, then mask."""
