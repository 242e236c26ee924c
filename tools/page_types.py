"""Write the page's types from the model's, for the type checker.

python -m tools.page_types
"""

import json
from pathlib import Path

from msgspec import Struct, inspect

from client.model.screen import Screen
from client.present.zones import Zone
from client.web.worker.app import Arrival, CardFace
from models.card import Card

DESTINATION = Path(__file__).parents[1] / "client" / "web" / "page" / "screen.d.ts"


class Declarations(dict[str, str]):
    """TypeScript, by the name of each type that has been met."""

    def name(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType(cls=cls) if cls is Zone:
                self["Zone"] = f"export type Zone = {self._either(_kinds_of(Zone))};"
                return "Zone"
            case inspect.StructType():
                return self._declare(kind)
            case inspect.CustomType(cls=cls) if cls is Card:
                return self._either([CardFace])
            case inspect.UnionType(types):
                return " | ".join(map(self.name, types))
            case inspect.LiteralType(values):
                return " | ".join(json.dumps(value) for value in values)
            case inspect.TupleType(item_types):
                return f"[{', '.join(map(self.name, item_types))}]"
            case inspect.ListType() | inspect.VarTupleType():
                return f"({self.name(kind.item_type)})[]"
            case inspect.DictType(value_type=values):
                return f"Record<string, {self.name(values)}>"
        return _SCALARS[type(kind)]

    def _either(self, classes: list[type[Struct]]) -> str:
        return " | ".join(self.name(inspect.type_info(each)) for each in classes)

    def _declare(self, struct: inspect.StructType) -> str:
        if (name := struct.cls.__name__) not in self:
            fields = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag_field else []
            fields += [f"{field.encode_name}: {self.name(field.type)}" for field in struct.fields]
            self[name] = f"export interface {name} {{ {'; '.join(fields)} }}"
        return name


_SCALARS: dict[type, str] = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
    inspect.CustomType: "unknown",
}


def _kinds_of(base: type[Struct]) -> list[type[Struct]]:
    """Those of its subclasses that have none of their own."""
    return [kind for each in base.__subclasses__() for kind in _kinds_of(each)] or [base]


def typescript() -> str:
    declarations = Declarations()
    for root in (Screen, Arrival):
        declarations.name(inspect.type_info(root))
    return "\n".join(["// Made by tools/page_types.py.", *declarations.values(), ""])


if __name__ == "__main__":
    DESTINATION.write_text(typescript(), encoding="utf-8")
