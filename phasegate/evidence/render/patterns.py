"""Regular expressions for text that an attacker wrote. RE2 cannot backtrack, so none can stall."""

from collections.abc import Iterable

import re2


def encodable(text: str) -> str:
    """The text without lone surrogates, which neither RE2 nor JSON can carry."""
    return text if text.isascii() else text.encode(errors="replace").decode()


class Patterns:
    """Several expressions, of which one pass over a text tells those worth running."""

    def __init__(self, expressions: Iterable[str]) -> None:
        options = re2.Options()
        options.max_mem = 64 << 20
        self._options = options
        self._expressions = list(expressions)
        self._set = re2.Set.SearchSet(options)
        for expression in self._expressions:
            self._set.Add(expression)
        self._set.Compile()

    def matching(self, text: str) -> list[int]:
        """The positions of the expressions that occur in the text."""
        return sorted(self._set.Match(text) or [])

    def __getitem__(self, index: int) -> "re2._Regexp":
        return re2.compile(self._expressions[index], self._options)
