"""The dashboard, the webhook and access control, mounted on a LangGraph server."""
