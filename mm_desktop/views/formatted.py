"""Text with simple formatting, read into values that any front end can draw.

It knows Markdown's bold, italic, headings and lists. All else stays as it was typed, HTML, links
and images included, and a new line is a new line.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from mm_desktop.engine.values import Value

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

HINT = "**bold**, *italic*, # Heading, - list"
"""A reminder of the marks, for beside a field."""
_DEEPEST = 100


class Span(Value, frozen=True, omit_defaults=True):
    """A stretch of text in one style. It may have line breaks."""

    text: str
    bold: bool = False
    italic: bool = False


class Block(Value, frozen=True, omit_defaults=True):
    """A paragraph, a heading or an item of a list."""

    spans: tuple[Span, ...]
    kind: Literal["paragraph", "heading", "item"] = "paragraph"
    marker: str = ""
    """An item's bullet or number."""
    depth: int = 0
    """How many lists it is inside."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # It is slow to import, and a start does not need it.

    return MarkdownIt("zero", {"maxNesting": _DEEPEST}).enable(
        ["emphasis", "heading", "list", "escape"]
    )


@lru_cache(maxsize=64)
def parse(text: str) -> tuple[Block, ...]:
    """The blocks of some text, in order."""
    blocks: list[Block] = []
    depth, marker, is_heading = 0, "", False
    tokens = _parser().parse(text) if text else []
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        return (Block((Span(text),)),)  # The parser has dropped what lay deeper.
    for token in tokens:
        match token.type:
            case "list_item_open":
                if marker:  # An item that starts with a list of its own.
                    blocks.append(Block((), "item", marker, depth))
                depth += 1
                marker = token.info + token.markup if token.info else "•"
            case "list_item_close":
                if marker:  # An empty item.
                    blocks.append(Block((), "item", marker, depth))
                depth, marker = depth - 1, ""
            case "heading_open" | "heading_close":
                is_heading = token.nesting > 0
            case "inline":
                block = Block(_spans(token), depth=depth)
                if marker:
                    block = block.but(kind="item", marker=marker)
                elif is_heading:
                    block = block.but(kind="heading")
                blocks.append(block)
                marker = ""
    return tuple(blocks)


def _spans(inline: "Token") -> tuple[Span, ...]:
    spans, bold, italic = [], 0, 0
    for token in inline.children or ():
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif text := "\n" if token.type == "hardbreak" else token.content:
            spans.append(Span(text, bold > 0, italic > 0))
    return tuple(spans)


def plain(text: str) -> str:
    """The text without its marks, a line for each block."""
    return "\n".join(f"{block.marker} {block.text}".strip() for block in parse(text))
