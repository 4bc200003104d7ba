"""Reads the server's /metrics, and takes the difference between two readings."""

import urllib.request
from dataclasses import dataclass

from prometheus_client.parser import text_string_to_metric_families

from loss_report.runs import MeasurementError

TICK_BUCKET = "tickwire_tick_seconds_bucket"


@dataclass(frozen=True)
class Metrics:
    # By name, summed over labels.
    totals: dict[str, float]
    # The tick histogram: for each bound in seconds, how many ticks took at most that long.
    ticks_within: dict[float, float]

    @staticmethod
    def parse(text: str) -> "Metrics":
        metrics = Metrics({}, {})
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                if sample.name == TICK_BUCKET:
                    metrics.ticks_within[float(sample.labels["le"])] = sample.value
                else:
                    metrics.totals[sample.name] = metrics.totals.get(sample.name, 0) + sample.value
        return metrics

    def since(self, earlier: "Metrics") -> "Metrics":
        return Metrics(
            {name: now - earlier.totals.get(name, 0) for name, now in self.totals.items()},
            {bound: now - earlier.ticks_within[bound] for bound, now in self.ticks_within.items()},
        )

    def total(self, name: str) -> float:
        if f"tickwire_{name}" not in self.totals:
            raise MeasurementError(f"the server has no metric tickwire_{name}")
        return self.totals[f"tickwire_{name}"]

    def tick_ms(self, percentile: float) -> float:
        """The upper bound of the percentile's bucket, so never an underestimate."""
        wanted = max(self.ticks_within.values()) * percentile / 100
        return 1000 * min(bound for bound, ticks in self.ticks_within.items() if ticks >= wanted)


def scrape(address: str) -> Metrics:
    no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with no_proxy.open(f"http://{address}/metrics", timeout=10) as reply:
        return Metrics.parse(reply.read().decode())
