"""A graph as SVG. LangGraph's own picture is drawn by a web service, which we never call."""

from html import escape
from itertools import groupby
from typing import Any

from langchain_core.runnables.graph import Graph
from langgraph.graph.state import CompiledStateGraph

WIDTH, HEIGHT, ACROSS, DOWN, MARGIN = 150, 30, 180, 62, 150
INK = "#7a8494"


class DrawnGraph(CompiledStateGraph[Any, Any, Any, Any]):
    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        graph = self.get_graph()
        return {"text/plain": graph.draw_mermaid(), "image/svg+xml": svg(graph)}


def _rows(graph: Graph) -> dict[str, int]:
    """Each node goes below every earlier node that leads to it. Other edges turn back."""
    rows: dict[str, int] = {}
    for node in graph.nodes:
        above = [rows[e.source] for e in graph.edges if e.target == node and e.source in rows]
        rows[node] = max(above, default=-1) + 1
    return rows


def svg(graph: Graph) -> str:
    rows = _rows(graph)
    centres: dict[str, tuple[float, float]] = {}
    for row, group in groupby(sorted(rows, key=rows.__getitem__), rows.__getitem__):
        nodes = list(group)
        for n, node in enumerate(nodes):
            centres[node] = (n - (len(nodes) - 1) / 2) * ACROSS, row * DOWN + HEIGHT
    shapes = [
        f'<marker id="pg-tip" markerWidth="8" markerHeight="8" refX="8" refY="4" '
        f'orient="auto"><path d="M0 0L8 4L0 8z" fill="{INK}"/></marker>'
    ]
    for edge in graph.edges:
        (x1, y1), (x2, y2) = centres[edge.source], centres[edge.target]
        span = rows[edge.target] - rows[edge.source]
        if span == 1:
            path = f"M{x1} {y1 + HEIGHT / 2}L{x2} {y2 - HEIGHT / 2}"
        else:
            side = 1 if span > 0 else -1
            bend, rim = side * (WIDTH / 2 + 30 * abs(span) + 55), side * WIDTH / 2
            path = f"M{x1 + rim} {y1}C{bend} {y1} {bend} {y2} {x2 + rim} {y2}"
        dashes = ' stroke-dasharray="4 3"' * edge.conditional
        shapes.append(
            f'<path d="{path}" fill="none" stroke="{INK}"{dashes} marker-end="url(#pg-tip)"/>'
        )
    shapes += [
        f'<rect x="{x - WIDTH / 2}" y="{y - HEIGHT / 2}" width="{WIDTH}" height="{HEIGHT}" rx="6" '
        f'fill="#eef2f8" stroke="{INK}"/><text x="{x}" y="{y + 4}" text-anchor="middle" '
        f'fill="#1c2430">{escape(node.strip("_"))}</text>'
        for node, (x, y) in centres.items()
    ]
    half, tall = ACROSS + MARGIN, (max(rows.values()) + 1) * DOWN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-half} 0 {2 * half} {tall}" '
        f'width="{2 * half}" font-family="sans-serif" font-size="13">{"".join(shapes)}</svg>'
    )
