"""Logs in, cited facts out. Nothing here knows of LangGraph or of models."""
