"""Firebase's rules language has no names for conditions, so Python spells them out in it."""

from dataclasses import dataclass

Rules = dict[str, object]
"""The rules for one node, and for all that lies below it."""


class Formula(str):
    """A key that a rule works out."""

    __slots__ = ()


@dataclass(frozen=True)
class Node:
    """A place in the tree. In an f-string it stands for the value that is there."""

    snapshot: str

    def __str__(self) -> str:
        return f"{self.snapshot}.val()"

    def __getitem__(self, keys: "str | Node | tuple[str | Node, ...]") -> "Node":
        """A key is taken as it is, unless it is a wildcard, a Formula or a node's value."""
        parts = [
            str(key) if isinstance(key, Node | Formula) or key[0] == "$" else f"'{key}'"
            for key in (keys if isinstance(keys, tuple) else (keys,))
        ]
        path = " + '/' + ".join(parts).replace("' + '", "")
        return Node(f"{self.snapshot}.child({path})")

    def up(self, levels: int) -> "Node":
        return Node(self.snapshot + ".parent()" * levels)

    def has(self, *children: str) -> str:
        return f"{self.snapshot}.hasChildren({list(children) if children else ''})"

    @property
    def exists(self) -> str:
        return f"{self.snapshot}.exists()"

    @property
    def absent(self) -> str:
        return f"!{self.exists}"

    @property
    def is_me(self) -> str:
        return f"{self} === {ME}"


ME = Formula("auth.uid")
ROOT, OLD, NEW = Node("root"), Node("data"), Node("newData")
"""`ROOT` and `OLD` are as they were before the write, and `NEW` as it would be after."""

IS_TEXT, IS_NUMBER = "newData.isString()", "newData.isNumber()"
IS_TRUE, IS_NOW = f"{NEW} === true", f"{NEW} === now"
IS_WHOLE = f"{IS_NUMBER} && {NEW} % 1 === 0"
CREATED = f"{OLD.absent} && {NEW.exists}"


def both(*conditions: str) -> str:
    return " && ".join(conditions)


def either(*conditions: str) -> str:
    return f"({' || '.join(conditions)})"


def when(condition: str, then: str, otherwise: str) -> str:
    return f"({condition} ? {then} : {otherwise})"


def text(longest: int) -> str:
    return both(IS_TEXT, f"{NEW}.length <= {longest}")


def fits(value: str | Node, pattern: str) -> str:
    return f"{value}.matches(/^{pattern}$/)"


def spelled(pattern: str) -> str:
    return both(IS_TEXT, fits(NEW, pattern))


def node(write: str = "", valid: str = "", **children: str | Rules) -> Rules:
    """Whoever may `write` a node may write its children. No other children are valid."""
    rules: Rules = {".write": both("auth != null", write)} if write else {}
    rules |= {".validate": valid} if valid else {}
    for key, child in children.items():
        rules[key] = node(valid=child) if isinstance(child, str) else child
    return rules | ({"$other": {".validate": False}} if children else {})


def each(wildcard: str, child: Rules) -> Rules:
    """A node whose children are all of one kind."""
    return {wildcard: child}
