"""Compiles a rule into closures, by recursive descent.

Only the part of Firebase's language that operators.py lists is understood. Anything else is a
ValueError when the rules load, never a wrong verdict later.
"""

import re
from collections import deque
from collections.abc import Callable, Collection, Mapping

from client.lan.database.operators import BINARY, METHODS, PROPERTIES, Binary, expect
from client.lan.database.snapshots import RuleError

Scope = Mapping[str, object]
Expression = Callable[[Scope], object]
Rule = Callable[[Scope], bool]

TOKEN = re.compile(r"'[^'\\]*'|/(?:[^/\\]|\\.)+/|[$\w]+|[=!]==?|[<>]=|&&|\|\||\S")
CONSTANTS = {"true": True, "false": False, "null": None}


def compile_rule(source: str, variables: Collection[str]) -> Rule:
    expression = _RuleParser(source, variables).whole()

    def holds(scope: Scope) -> bool:
        try:
            return expression(scope) is True
        except RuleError:
            return False

    return holds


class _RuleParser:
    def __init__(self, source: str, variables: Collection[str]) -> None:
        self._source = source
        self._variables = variables
        self._tokens = deque[str](TOKEN.findall(source))

    def whole(self) -> Expression:
        expression = self._choice()
        self._require("")
        return expression

    def _choice(self) -> Expression:
        test = self._either()
        if not self._accept("?"):
            return test
        then = self._choice()
        self._require(":")
        otherwise = self._choice()
        return lambda scope: then(scope) if expect(bool, test(scope)) else otherwise(scope)

    def _either(self) -> Expression:
        left = self._both()
        if not self._accept("||"):
            return left
        right = self._either()
        return lambda scope: expect(bool, left(scope)) or expect(bool, right(scope))

    def _both(self) -> Expression:
        left = self._binary(0)
        if not self._accept("&&"):
            return left
        right = self._both()
        return lambda scope: expect(bool, left(scope)) and expect(bool, right(scope))

    def _binary(self, level: int) -> Expression:
        if level == len(BINARY):
            return self._unary()
        left = self._binary(level + 1)
        while self._peek() in BINARY[level]:
            left = _combine(BINARY[level][self._take()], left, self._binary(level + 1))
        return left

    def _unary(self) -> Expression:
        if self._accept("!"):
            operand = self._unary()
            return lambda scope: not expect(bool, operand(scope))
        expression = self._atom()
        while self._accept("."):
            expression = self._member(expression)
        return expression

    def _member(self, owner: Expression) -> Expression:
        name = self._take()
        if name in PROPERTIES:
            read = PROPERTIES[name]
            return lambda scope: read(owner(scope))
        if name not in METHODS:
            raise self._unexpected(name)
        kind, method = METHODS[name]
        self._require("(")
        arguments = self._list(")")
        return lambda scope: method(expect(kind, owner(scope)), *arguments(scope))

    def _atom(self) -> Expression:
        token = self._take()
        if token == "(":
            inner = self._choice()
            self._require(")")
            return inner
        if token == "[":
            return self._list("]")
        if token in self._variables:
            return lambda scope: scope[token]
        value = self._literal(token)
        return lambda scope: value

    def _literal(self, token: str) -> object:
        if token in CONSTANTS:
            return CONSTANTS[token]
        if token.isdecimal():
            return int(token)
        if len(token) > 1 and token[0] == "'":
            return token[1:-1]
        if len(token) > 1 and token[0] == "/":
            # Python's own `$` would let a final newline through.
            return re.compile(re.sub(r"(?<!\\)\$$", r"\\Z", token[1:-1]), re.ASCII)
        raise self._unexpected(token)

    def _list(self, closer: str) -> Callable[[Scope], list[object]]:
        items: list[Expression] = []
        while not self._accept(closer):
            if items:
                self._require(",")
            items.append(self._choice())
        return lambda scope: [item(scope) for item in items]

    def _peek(self) -> str:
        return self._tokens[0] if self._tokens else ""

    def _take(self) -> str:
        return self._tokens.popleft() if self._tokens else ""

    def _accept(self, token: str) -> bool:
        if found := self._peek() == token:
            self._take()
        return found

    def _require(self, token: str) -> None:
        if not self._accept(token):
            raise self._unexpected(self._peek())

    def _unexpected(self, token: str) -> ValueError:
        return ValueError(f"unexpected {token or 'end'} in the rule {self._source!r}")


def _combine(operation: Binary, left: Expression, right: Expression) -> Expression:
    return lambda scope: operation(left(scope), right(scope))
