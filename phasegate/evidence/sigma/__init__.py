"""Sigma rules: pySigma parses them, and the engine here runs them over the event store."""
