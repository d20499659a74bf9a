"""What a C file declares at its top level, read from its text under no particular flags.

That is enough to cut a function out, or to rename a private one. The compiler checks the result.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'""", re.DOTALL)
_DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|.)*", re.MULTILINE)
_ATTRIBUTE = re.compile(r"\b(?:__attribute__|_Alignas)\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
_DECLARATOR = re.compile(r"\(\s*\*\s*(\w+)\s*\)|(\w+)\s*(?:\((?!\s*\*)|[\[=;,])")
_COMMENT_ABOVE = re.compile(r"(?:^/\*(?:(?!\*/).)*\*/\n)\Z", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Declaration:
    start: int
    end: int
    code: str
    """Without comments, strings and directives."""
    is_function: bool
    """With its body."""

    @property
    def head(self) -> str:
        return self.code.partition("{")[0]

    @property
    def name(self) -> str:
        """Of the function, variable or type. An enumeration may have none."""
        found = _DECLARATOR.search(re.sub(r"(?s)\{.*\}", "", _ATTRIBUTE.sub("", self.code)))
        return found[1] or found[2] if found else ""

    def says(self, *keywords: str) -> bool:
        return not words_in(self.head.partition(self.name)[0] if self.name else "").isdisjoint(
            keywords
        )

    @property
    def is_static(self) -> bool:
        return self.says("static", "ALWAYS_INLINE", "TEMPLATE")

    @property
    def private_names(self) -> set[str]:
        """Those that another file may declare too, and mean something else by."""
        names = {self.name} if self.is_static or self.says("typedef") else set()
        if not self.is_function:
            names |= set(re.findall(r"\b(?:struct|union|enum)\s+(\w+)\s*\{", self.code))
            for constants in re.findall(r"\benum\b[^{;]*(\{[^}]*)", self.code):
                names |= set(re.findall(r"[{,]\s*([A-Za-z_]\w*)\s*(?:[=,]|\Z)", constants))
        return names


def code_of(text: str) -> str:
    """With spaces in place of comments and strings, so that every position stays."""
    return _NOT_CODE.sub(_spaces, text)


def words_in(code: str) -> set[str]:
    return set(re.findall(r"\w+", code))


def declarations(text: str) -> Iterator[Declaration]:
    code = _DIRECTIVE.sub(_spaces, code_of(text))
    after = depth = 0
    for mark in re.finditer(r"[{};]", code):
        depth += {"{": 1, "}": -1, ";": 0}[mark[0]]
        if depth == 0:
            own = code[after : mark.end()].lstrip()
            head = _ATTRIBUTE.sub("", own.partition("{")[0]).rstrip()
            if mark[0] == ";" or (head.endswith(")") and "=" not in head):
                after = mark.end()
                yield Declaration(after - len(own), after, own, is_function=mark[0] == "}")


def without(text: str, declaration: Declaration) -> str:
    """The comment just above it goes too."""
    above = _COMMENT_ABOVE.sub("", text[: declaration.start])
    below = text[declaration.end :].lstrip("\n")
    return above + below if below else above.rstrip("\n") + "\n"


def renamed(text: str, old: str, new: str) -> str:
    for use in reversed(list(re.finditer(rf"(?<![.\w])(?<!->){old}\b", code_of(text)))):
        text = text[: use.start()] + new + text[use.end() :]
    return text


def _spaces(found: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", found[0])
