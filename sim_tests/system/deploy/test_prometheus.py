"""A real Prometheus scrapes a server under bots, and answers the dashboard's queries."""

import json
import math
import re

import pytest

from programs import ROOT, eventually

DEPLOY = ROOT / "server/deploy"
DASHBOARD = json.loads((DEPLOY / "grafana/dashboard.json").read_text())
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel["targets"]]
BOTS = 8


@pytest.fixture(autouse=True)
def game(start_isolated, tmp_path):
    server = start_isolated(
        "tickwire-server", "--http", "127.0.0.1:9777", "--save", tmp_path / "world.db"
    )
    start_isolated("tickwire-bots", "--connect", server.address, "--count", BOTS, "--link", "bad")
    server.says(f"(?s)(joined.*){{{BOTS}}}")


def test_promtool_accepts_the_metrics_and_the_config(run):
    page = run("curl", "--silent", "--fail", "127.0.0.1:9777/metrics")
    assert "tickwire_save_age_seconds" in page
    run("sh", "-c", 'printf %s "$0" | promtool check metrics', page)
    run("promtool", "check", "config", DEPLOY / "prometheus.yml")


def test_every_query_in_the_dashboard_returns_data(start_isolated, run, tmp_path):
    config = (DEPLOY / "prometheus.yml").read_text()
    file = tmp_path / "prometheus.yml"
    file.write_text(config.replace("tickwire:", "127.0.0.1:").replace("5s", "1s"))
    start_isolated(
        *("prometheus", f"--config.file={file}", f"--storage.tsdb.path={tmp_path}/data"),
        "--web.listen-address=127.0.0.1:9090",
    ).says("ready to receive")

    def evaluate(query):
        # Substitute the variables that Grafana would fill in.
        query = query.replace("$server", "127.0.0.1:9777").replace("$__rate_interval", "1m")
        found = run("promtool", "query", "instant", "-o", "json", "http://127.0.0.1:9090", query)
        return [float(series["value"][1]) for series in json.loads(found)]

    eventually(lambda: evaluate("count_over_time(tickwire_max_players[1m]) > 3"), "a few scrapes")
    for query in QUERIES:
        values = evaluate(query)
        assert values and all(map(math.isfinite, values)), query

    assert evaluate(QUERIES[0]) == [BOTS]
    servers = DASHBOARD["templating"]["list"][1]["query"]
    assert evaluate(re.fullmatch(r"label_values\((\w+), instance\)", servers)[1])
