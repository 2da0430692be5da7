"""The graphs that langgraph.json names."""

from phasegate.graph.investigation import build_graph

investigation = build_graph()
