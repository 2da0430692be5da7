"""The case record's figures for Prometheus.

They are gauges, because deleting a case lowers them, and every worker reports the same values.
"""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import GaugeHistogramMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from phasegate.reports.stats import BOUNDS, Stats


class Figures(Collector):
    def __init__(self, stats: Stats) -> None:
        self.stats = stats

    def collect(self) -> Iterator[Metric]:
        stats, usage = self.stats, self.stats.usage
        tokens = {kind: usage[f"{kind}_tokens"] for kind in ("input", "output")}
        yield _labelled("cases", "Stored cases.", "status", stats.statuses)
        yield _labelled("verdicts", "Finished cases.", "verdict", stats.verdicts)
        yield _labelled("judged", "Cases with a recorded true verdict.", "outcome", stats.judged)
        yield _labelled("transitions", "Phase transitions.", "decided_by", stats.transitions)
        yield _labelled("findings", "Findings by the Critic's score.", "band", stats.bands)
        yield _labelled("model_tokens", "Tokens of all model calls.", "direction", tokens)
        for name, help, value in (
            ("verdicts_overruled", "Verdicts that a gate refused.", stats.verdicts_overruled),
            ("model_calls", "Model calls, failed ones included.", usage["calls"]),
            ("model_cost_dollars", "Their cost at the configured prices.", usage["cost"]),
        ):
            yield GaugeMetricFamily(f"phasegate_{name}", help, value)
        yield from map(self._spread, BOUNDS)

    def _spread(self, measure: str) -> Metric:
        family = GaugeHistogramMetricFamily(
            f"phasegate_phase_{measure}",
            f"The {measure} that each finished case spent in a phase.",
            labels=["phase"],
        )
        for phase in self.stats.phases:
            spread = phase.spreads[measure]
            bounds = [*(str(float(bound)) for bound in spread.bounds), "+Inf"]
            buckets = list(zip(bounds, accumulate(spread.counts), strict=True))
            family.add_metric([phase.phase], buckets, spread.total)
        return family


def _labelled(name: str, help: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(f"phasegate_{name}", help, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


def exposition(stats: Stats) -> bytes:
    return generate_latest(Figures(stats))
