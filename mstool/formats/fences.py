"""What surrounds a block of code in a chat, a web page or a script."""

import re

FENCE = "```"
"""Every fence reaches the readers as this, on a line of its own."""

_OPENING = re.compile(
    r"(?i)[\s>]*+(?:`{3,}+|~{3,}+|(?:<(?:pre|code)\b[^<>]*+>)++|\[code\]"
    r"""|(?:\w++ *+= *+)?(?:"{3}|'{3})\\?)"""
)
_CLOSING = re.compile(r"""(?i)(?:`{3,}+|~{3,}+|(?:</(?:pre|code)>)++|\[/code\]|"{3}|'{3})$""")
_LONGEST_CLOSING = 40
# A language's name, as in ```text, has a letter that is no cell's symbol, and is not one letter repeated.
_LANGUAGE = re.compile(r"(?i)\s*+(?=[xfhumb]*+[a-z])(?!(.)\1++\s*+$)[a-z+#_-]++\d?(\s++\S+=.*+)?\s*+")


class Fences:
    """Parts fences from the lines that they share. Chats allow a fence to touch the first and last rows."""

    def __init__(self) -> None:
        self._is_open = False

    def split(self, text: str) -> list[str]:
        if self._is_open and (parts := self._closed(text)):
            return parts
        if not (opening := _OPENING.match(text)):
            return [text]
        self._is_open, rest = True, text[opening.end() :]
        if not _may_be_row(rest) or _LANGUAGE.fullmatch(rest):
            return [FENCE]
        return [FENCE, *(self._closed(rest) or [rest])]

    def _closed(self, text: str) -> list[str]:
        """The parts of a line that ends the block, and none of any other."""
        bare = text.rstrip()
        if not (closing := _CLOSING.search(bare, max(0, len(bare) - _LONGEST_CLOSING))):
            return []
        self._is_open, rest = False, bare[: closing.start()]
        return [rest, FENCE] if _may_be_row(rest) else [FENCE]


def _may_be_row(text: str) -> bool:
    """Blanks can be a row of cells, but one or two are stray."""
    return bool(text.strip("> ")) or len(text) > 2
