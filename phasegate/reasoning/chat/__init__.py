"""Typed answers from chat models: requests, replay, faults and allowances."""
