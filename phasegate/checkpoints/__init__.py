"""Where LangGraph keeps its checkpoints."""
