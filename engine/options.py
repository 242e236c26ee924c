"""Rule options: one typed struct per game, from which flags, forms and records are all read."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

import msgspec
from msgspec import Struct, inspect

from engine.refusal import Refusal
from models.player import name_key

Value = int | str | bool | None

_SWITCHES = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}


@dataclass(frozen=True, slots=True)
class Option:
    key: str
    default: str
    choices: Mapping[str, Value]
    """The values by their names. Empty for a number, which lies in `span`."""
    span: range = range(0)

    def read(self, given: object) -> Value:
        text = name_key(spell(given))
        for name, value in self.choices.items():
            if text == name.lower():
                return value
        if "on" in self.choices and text in _SWITCHES:
            return _SWITCHES[text]
        if self.choices:
            raise Refusal("option_choice", key=self.key, choices=tuple(self.choices))
        if not (text.isdecimal() and len(text) < 12 and int(text) in self.span):
            raise Refusal("option_number", key=self.key, least=self.span[0], most=self.span[-1])
        return int(text)


class Options(Struct, frozen=True):
    """Fields are `bool`, `bool | None` (on, off or auto), a `Literal`, or a bounded `int`."""

    def check(self, *, sealed: bool) -> None:
        """Refuse values that are allowed alone but not together, or not in a room."""

    @classmethod
    def listed(cls) -> dict[str, Option]:
        return _listed(cls)

    @classmethod
    def read(cls, given: Mapping[str, object], *, sealed: bool = False) -> Self:
        listed = cls.listed()
        values = {}
        for name, value in given.items():
            key = name_key(name).replace("-", "_")
            if key not in listed:
                raise Refusal("option_unknown", key=name, keys=tuple(listed))
            values[key] = listed[key].read(value)
        options = cls(**values)
        options.check(sealed=sealed)
        return options

    def changed(self) -> dict[str, str]:
        """The options that differ from their defaults, in the form that `read` takes."""
        values = {key: spell(value) for key, value in msgspec.structs.asdict(self).items()}
        return {key: text for key, text in values.items() if text != self.listed()[key].default}


def spell(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "auto" if value is None else str(value)


@cache
def _listed(options: type[Options]) -> dict[str, Option]:
    struct = inspect.type_info(options)
    assert isinstance(struct, inspect.StructType)
    return {field.name: _option(field) for field in struct.fields}


def _option(field: inspect.Field) -> Option:
    values: tuple[Value, ...]
    match field.type:
        case inspect.IntType(ge=int(least), le=int(most)):
            return Option(field.name, spell(field.default), {}, range(least, most + 1))
        case inspect.LiteralType():
            values = (field.default, *field.type.values)
        case inspect.BoolType():
            values = (True, False)
        case inspect.UnionType():
            values = (None, True, False)
        case _:
            raise TypeError(f"option {field.name} needs bounds or choices")
    return Option(field.name, spell(field.default), {spell(value): value for value in values})
