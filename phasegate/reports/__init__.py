"""A report as terminal text, Markdown, JSON or HTML."""
