"""The worker's Python, run here on a virtual clock. It shows in a moment what Pyodide would."""

import heapq
import json

from client.web.worker.app import PageApp

PLAIN_WORKER = """
window.Worker = class {
  constructor() { window.show = (screen) => this.onmessage({ data: ["show", screen] }); }
  postMessage() {}
};
"""
"""With this in place of its worker, a page draws whatever it is given."""


class Puppet:
    def __init__(self, url="http://party.test/", **preferences):
        self.screen, self.now, self.remembered = None, 0.0, {}
        self._timers, self._presses, self._stored = [], 0, set()
        self._app = PageApp(self._call, url, json.dumps({"pace": "instant"} | preferences))
        self._app.bridge.now = lambda: self.now
        self.wait(0)

    def _call(self, number, service, arguments):
        match service, json.loads(arguments):
            case "timer", [seconds]:
                heapq.heappush(self._timers, (self.now + max(0, seconds), number))
            case "put" | "swap", _:
                self._stored.add(number)
                heapq.heappush(self._timers, (self.now, number))
            case "presses", _:
                self._presses = number
            case "show", [screen]:
                self.screen = screen
            case "remember", [preferences]:
                self.remembered = preferences

    @property
    def body(self):
        return self.screen["body"]

    def wait(self, seconds):
        until = self.now + seconds
        while self._timers and self._timers[0][0] <= until:
            self.now, number = heapq.heappop(self._timers)
            self._app.bridge.answer(number, "true" if number in self._stored else "null")
        self.now = until

    def press(self, id, value=""):
        self._app.bridge.answer(self._presses, json.dumps([id, value]))
        self.wait(0)

    def tap(self, label):
        sheet, body = self.screen["sheet"], self.body
        lists = [sheet["buttons"]] if sheet else [self.screen["tools"].values()]
        lists += [] if sheet else [body.get(key, ()) for key in ("buttons", "games")]
        lists += [body.get("extras", {}).values()]
        self.press(next(b["id"] for each in lists for b in each if b["label"].startswith(label)))

    def set(self, label, value):
        self.press(
            next(i["id"] for i in self.screen["sheet"]["inputs"] if i["label"] == label), value
        )

    def deal(self, game, choices):
        self.tap(game)
        for label, value in choices.items():
            self.set(label, value)
        self.tap("Deal")

    def step(self, rng):
        if choice := next_tap(self.screen, rng):
            where, at = choice
            self.press(
                (self.screen["sheet"]["buttons"] if where == "sheet" else self.body[where])[at][
                    "id"
                ]
            )
        else:
            self.wait(1)


def next_tap(screen, rng):
    """What someone might tap who has not read the rules: a list, and a place in it."""
    body = screen["body"]
    ready = [at for at, each in enumerate(body["buttons"]) if each["weight"] != "idle"]
    cards = [at for at, held in enumerate(body["hand"]) if held["state"] not in ("dim", "gap")]
    picked = [at for at in cards if body["hand"][at]["state"] == "picked"]
    mains = [at for at in ready if body["buttons"][at]["weight"] == "main"]
    if screen["sheet"]:
        return "sheet", 0
    if len(ready) < len(body["buttons"]) and cards and not mains and rng.random() < 0.8:
        return "hand", rng.choice(picked if len(picked) > 3 else cards)
    return ("buttons", rng.choice(mains or ready)) if ready else None
