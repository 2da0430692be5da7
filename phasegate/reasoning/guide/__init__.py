"""The guide's two reasoners."""
