"""Investigate a security alert against raw logs."""
