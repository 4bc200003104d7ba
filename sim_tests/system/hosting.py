"""A server on loopback, with helpers for its console and its HTTP pages."""

import http.client
import json
import subprocess

from prometheus_client.parser import text_string_to_metric_families

from programs import eventually


class Host:
    def __init__(self, start, *options):
        self._start = start
        self.server = start(
            *("tickwire-server", "--bind", "127.0.0.1", "--port", 0, "--http", "127.0.0.1:0"),
            *options,
            stdin=subprocess.PIPE,
        )
        self.http_port = int(self.server.says(r"http on 127.0.0.1:(\d+)")[1])
        self.says, self.answers = self.server.says, self.server.answers

    def bot(self, name, *options):
        return self._start(
            *("tickwire-bots", "--connect", self.server.address, "--behaviour", "idle"),
            *("--name", name, *options),
        )

    def admin(self, *command, **options):
        return self._start("tickwire-admin", "--connect", self.server.address, *command, **options)

    def joined(self, name, *options):
        """Starts a bot, and waits until it has joined."""
        bot = self.bot(name, *options)
        eventually(lambda: name in self.players(), f"{name} to join")
        return bot

    def request(self, path, method="GET", **options):
        connection = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=60)
        try:
            connection.request(method, path, **options)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def status(self):
        return json.loads(self.request("/status")[1])

    def players(self):
        return {player["name"]: player for player in self.status()["players"]}

    def metrics(self):
        """Metric values, keyed by name and label values, such as "players meadows"."""
        return {
            " ".join([sample.name.removeprefix("tickwire_"), *sample.labels.values()]): sample.value
            for family in text_string_to_metric_families(self.request("/metrics")[1])
            for sample in family.samples
        }

    def wait_for_metrics(self, condition):
        return eventually(lambda: condition(metrics := self.metrics()) and metrics, "the metrics")
