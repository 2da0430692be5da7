"""Agents and skills in Markdown, and their assembly into prompts."""
