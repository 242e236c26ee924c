"""The sheet on which a player chooses one of several moves."""

from collections.abc import Callable, Sequence
from functools import partial

from client.errors import Failure
from client.i18n import _
from client.model.controls import Controls
from client.model.forms import read_number
from client.model.screen import Input, Item, Sheet
from client.present.presenter import Choice, ListPicker, NumberPicker


def choice_sheet(
    controls: Controls,
    ask_id: int,
    question: str,
    choices: Sequence[Choice],
    pickers: Sequence[ListPicker | NumberPicker],
    suggested: str,
    make: Callable[[str], None],
) -> Sheet:
    """The first input lists `choices`, and takes any typed move. Each other is a picker."""
    submit = controls.on(f"choose {ask_id}", make)

    def draw(picker: ListPicker | NumberPicker) -> Input:
        if isinstance(picker, ListPicker):
            items = [Item(each.move, each.label) for each in picker.choices]
            return Input("", picker.label, suggested, items=items, submit=submit)
        numbers, proposed = picker.numbers, suggested.removeprefix(f"{picker.verb} ")
        return Input(
            "",
            picker.label,
            proposed if proposed.isdecimal() else str(numbers[0]),
            submit=controls.on(f"number {ask_id}", partial(_make_number, picker, make)),
            span=(numbers[0], numbers[-1]),
            stride=numbers.step,
        )

    inputs = [*map(draw, (ListPicker(_("Which move?"), choices), *pickers))]
    return Sheet("moves", "choice", question, inputs=inputs)


def _make_number(picker: NumberPicker, make: Callable[[str], None], text: str) -> None:
    numbers = picker.numbers
    number = read_number(text, range(numbers[0], numbers[-1] + 1))
    if number not in numbers:
        raise Failure(_("The number goes up in steps of {step}.").format(step=numbers.step))
    make(f"{picker.verb} {number}")
