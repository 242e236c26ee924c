"""The model's Device on a simulated machine, and ways to find a screen's controls."""

from client.core.opening import session_for
from client.core.tasks import Pending
from client.files.languages import languages, use_language
from client.model.app import App
from client.model.device import Device
from client.model.screen import Button, Input
from client.model.shell import Shell


class SimulatedDevice(Device):
    """`watch` sees each update after the model has, and `session` is the latest."""

    def __init__(self, process, medium="screen", autoplay=None, watch=lambda update: None):
        self.process, self.medium, self.languages = process, medium, languages()
        self.scheduler = self.storage = process
        self.actions, self._watch = [], watch
        self.app = App(Shell(self, process.machine.settings, autoplay))

    def start(self, plan, options, show, ended):
        def both(update):
            show(update)
            self._watch(update)

        def send(action):
            self.actions.append(action)
            self.process.later(0, lambda: session.take(action))

        self.session = session = self.open(plan, options, both)
        session.ended.then(ended)
        self.process.later(0, session.open)
        return send

    def open(self, plan, options, show):
        return session_for(plan, options, self.process.ports, show)

    def open_network(self):
        return Pending.of(lambda: self.process)

    def changed(self):
        pass

    def speak(self, language):
        use_language(language or "en")

    def local_time(self, date):
        return f"{date:.0f}"


def in_reach(screen):
    """The buttons and inputs that a player can use. A sheet covers all that lies under it."""
    return [
        *_controls(screen.sheets[-1] if screen.sheets else [screen.body, screen.talk, screen.tools])
    ]


def _controls(part):
    if isinstance(part, Button | Input):
        yield from [part] if part.id or part.submit else []
    elif isinstance(part, list):
        for each in part:
            yield from _controls(each)
    elif hasattr(part, "__struct_fields__"):
        for name in part.__struct_fields__:
            yield from () if name in ("log", "lines", "zones") else _controls(getattr(part, name))


def press_something(app, rng):
    """At a question, what someone might tap who has not read the rules."""
    screen = app.draw()
    body, (sheet,) = screen.body, screen.sheets[-1:] or [None]
    if sheet and sheet.inputs:
        return app.press(sheet.inputs[0].submit, rng.choice(sheet.inputs[0].items).value)
    buttons = (sheet or body).buttons
    ready = [each for each in buttons if each.weight != "idle"]
    cards = [card for card in body.hand if card.state not in ("dim", "gap")]
    picked = [card for card in cards if card.state == "picked"]
    mains = [each for each in ready if each.weight == "main"]
    if len(ready) < len(buttons) and cards and not mains and rng.random() < 0.8:
        return app.press(rng.choice(picked if len(picked) > 3 else cards).id)
    return app.press(rng.choice(mains or ready or buttons).id, f"{body.moment} 300")
