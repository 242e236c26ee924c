"""Making a screen's buttons and inputs, and remembering what each does."""

from collections.abc import Callable, Mapping

from client.core.plans import LONGEST_NAME
from client.core.tasks import Job
from client.model.screen import Button, Input, Item, Weight

Use = Callable[[str], object]
"""What a control does with the value that it is pressed with."""


class Controls:
    """Each drawing has its own, so a press that comes too late finds nothing.

    An id says what the control does, whatever its label or its place. So a press can never land on
    another control that has taken its place.
    """

    def __init__(self) -> None:
        self.uses: dict[str, Use] = {}

    def on(self, id: str, use: Use) -> str:
        self.uses[id] = use
        return id

    def button(
        self, id: str, label: str, job: Job, weight: Weight = "plain", about: str = ""
    ) -> Button:
        return Button(self.on(id, lambda _value: job()), label, weight, about=about)

    def choice(
        self, id: str, label: str, value: str, names: Mapping[str, str], use: Use, about: str = ""
    ) -> Input:
        return Input(self.on(id, use), label, value, about, items_of(names))

    def pick(self, id: str, label: str, items: list[Item], use: Use, about: str = "") -> Input:
        """A deed that needs an object, such as the player to remove. The first is suggested."""
        return Input("", label, items[0].value, about, items, submit=self.on(id, use))

    def name(self, id: str, label: str, value: str, use: Use, about: str = "") -> Input:
        return Input(self.on(id, use), label, value, about, longest=LONGEST_NAME)


def items_of(names: Mapping[str, str]) -> list[Item]:
    return [Item(value, label) for value, label in names.items()]
