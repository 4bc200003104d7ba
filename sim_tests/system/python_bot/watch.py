"""Joins the server on the given port, stands still, and prints its view a few times a second."""

import itertools
import json
import sys
import time

from bot import cubes
from dial import dial
from records import View, to_struct
from session import Session


class CountingView(View):
    deltas = deferrals = removals = 0

    def take(self, snapshot):
        self.deltas += snapshot.baselineAge > 0
        self.deferrals += sum(snapshot.entities.deferred)
        self.removals += len(snapshot.entities.removed)
        return super().take(snapshot)


hello = cubes.Hello.new_message(name="Watcher")
session = Session(dial("127.0.0.1", int(sys.argv[1]), seconds=60), "cubes", hello, "", None)
view = session.view = CountingView()
for tick in itertools.count():
    time.sleep(1 / 60)
    session.receive()
    if view.tick is None:
        continue

    session.command(0)
    if tick % 15 == 0:
        entities = {key: to_struct(cubes.Entity, r) for key, r in view.tables["entities"].items()}
        seen = {name: getattr(view, name) for name in ("deltas", "deferrals", "removals")}
        seen["positions"] = [[key, each.x / 64, each.z / 64] for key, each in entities.items()]
        print(json.dumps(seen), flush=True)
