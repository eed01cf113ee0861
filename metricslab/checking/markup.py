"""The little Markdown that feedback uses: paragraphs, lists, tables, code, bold and italics."""

import re
import reprlib
import traceback
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_SHORT = reprlib.Repr()
_SHORT.maxlevel, _SHORT.maxlist, _SHORT.maxtuple = 3, 24, 24
_SHORT.maxstring = _SHORT.maxother = 120

# Inline, because an untrusted notebook gets no style sheet.
_BLOCK, _CELL = "margin:0.4em 0", "padding:0.2em 0.8em;text-align:right"
_STYLES = {"p": _BLOCK, "ul": _BLOCK, "ol": _BLOCK, "table": _BLOCK, "th": _CELL, "td": _CELL}
_PRE = '<pre style="margin:0.5em 1em;white-space:pre-wrap">'


@cache
def _markdown() -> "MarkdownIt":
    """With no rule for HTML, links or images, nothing in a text can be more than words."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable(["backticks", "emphasis", "fence", "list", "table"])


@lru_cache(256)
def to_html(text: str) -> str:
    """HTML in which everything but the markup is escaped."""
    markdown = _markdown()
    tokens = markdown.parse(text)
    for place, token in enumerate(tokens):
        if token.type == "tr_open":  # a row's first cell is its heading; the corner heads nothing
            cell, end = tokens[place + 1], tokens[place + 3]
            cell.tag = end.tag = "td" if cell.tag == "th" else "th"
        if token.nesting == 1 and token.tag in _STYLES:
            token.attrSet("style", _STYLES[token.tag])
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return html.replace("<pre>", _PRE).strip()


def to_text(text: str) -> str:
    """The same words for a terminal, where a table or a list reads well as it was written."""
    lines = text.split("\n")
    tokens = _markdown().parse(text)
    for before, token in reversed(list(zip([None, *tokens], tokens, strict=False))):
        start, end = token.map or (0, 0)
        if token.type == "fence":
            lines[start:end] = token.content.splitlines()
        elif token.type == "inline" and before and before.type == "paragraph_open":
            margin = lines[start].partition(token.content.split("\n")[0])[0]
            lines[start:end] = [margin + "".join(map(_unstressed, token.children or ()))]
    return "\n".join(lines)


def _unstressed(token: "Token") -> str:
    return f"`{token.content}`" if token.type == "code_inline" else token.content


def boxed(html: str, rgb: str, kind: str) -> str:
    """A tinted box that suits any theme."""
    # The last two classes stop Jupyter from typesetting a learner's $text$ as mathematics.
    return (
        f'<div class="metricslab-{kind} tex2jax_ignore mathjax_ignore" '
        f'style="border-left:4px solid rgb({rgb});background-color:rgba({rgb},0.1);'
        f'padding:0.3em 0.9em;max-width:52em;line-height:1.5">{html}</div>'
    )


def brief(value: object) -> str:
    """A short repr of anything."""
    try:
        text = _SHORT.repr(value)
    except ValueError:  # an integer with more digits than Python will print
        text = "a very large number"
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)  # or the same answer would differ on each run
    return " ".join(text.split())[:400].encode(errors="replace").decode()


def as_code(text: str, most: int | None = None) -> str:
    """On one line, and with nothing in it read as markup."""
    return "`" + " ".join(text.replace("`", "'").split())[:most] + "`"


def quoted(value: object) -> str:
    """A learner's value as code."""
    return as_code(brief(value))


def quoted_error(error: BaseException) -> str:
    """An error's kind and message, as code."""
    return as_code(traceback.format_exception_only(error)[-1], most=300)


def fenced(text: str) -> str:
    """A learner's lines as a block of code."""
    return "```\n" + text.replace("`", "'").encode(errors="replace").decode() + "\n```"


def listed(words: list[str], last: str = "and") -> str:
    """a, b and c."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sentences_in(text: str) -> list[str]:
    """Each with its full stop."""
    return re.split(r"(?<=[.?])\s+(?=[^\sa-z])", text)
