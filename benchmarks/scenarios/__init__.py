"""Synthetic cases with known answers, in the record shapes that vendors use."""
