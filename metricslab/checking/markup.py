"""The little Markdown that feedback uses: paragraphs, bullets, tables, code, bold and italics."""

import re
import reprlib
from html import escape

_FENCE = re.compile(r"^```\w*\n(.*?)\n```$", re.DOTALL | re.MULTILINE)
_INLINE = re.compile(r"`([^`\n]+)`|\*\*(\S[^*\n]*)\*\*|(?<![\w*])\*(\w[^*\n]*)(?<! )\*")
_SHORT = reprlib.Repr()
_SHORT.maxlevel, _SHORT.maxlist, _SHORT.maxtuple = 3, 24, 24
_SHORT.maxstring = _SHORT.maxother = 120


def to_html(text: str) -> str:
    """HTML in which everything but the markup is escaped."""
    parts = []
    for index, piece in enumerate(_FENCE.split(text)):
        if index % 2:
            parts.append(
                f'<pre style="margin:0.5em 1em;white-space:pre-wrap">{escape(piece)}</pre>'
            )
        else:
            parts += [_block(block.strip()) for block in piece.split("\n\n") if block.strip()]
    return "".join(parts)


def _block(text: str) -> str:
    if text.startswith("- "):
        items = "".join(f"<li>{_inline(item)}</li>" for item in text[2:].split("\n- "))
        return f'<ul style="margin:0.4em 0">{items}</ul>'
    if text.startswith("|"):
        head, *rows = (
            line.strip("|").split("|") for line in text.split("\n") if line.strip("|-: ")
        )
        body = "".join(f"<tr>{_cells(row[:1], 'th')}{_cells(row[1:], 'td')}</tr>" for row in rows)
        top = f"<tr>{_cells(head[:1], 'td')}{_cells(head[1:], 'th')}</tr>"
        return f'<table style="margin:0.4em 0">{top}{body}</table>'
    return f'<p style="margin:0.4em 0">{_inline(text)}</p>'


def _cells(texts: list[str], tag: str) -> str:
    style = "padding:0.2em 0.8em;text-align:right"
    return "".join(f'<{tag} style="{style}">{_inline(text.strip())}</{tag}>' for text in texts)


def _inline(text: str) -> str:
    def element(match: re.Match[str]) -> str:
        group = match.lastindex or 1
        tag = ("code", "strong", "em")[group - 1]
        return f"<{tag}>{match[group]}</{tag}>"

    return _INLINE.sub(element, escape(text, quote=False))


def to_text(text: str) -> str:
    """The same words for a terminal."""
    return "".join(
        piece if index % 2 else _INLINE.sub(lambda match: match[2] or match[3] or match[0], piece)
        for index, piece in enumerate(_FENCE.split(text))
    )


def boxed(html: str, rgb: str, kind: str) -> str:
    """A tinted box that suits any theme. Styles are inline, for untrusted notebooks."""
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


def quoted(value: object) -> str:
    """A learner's value as code, so that nothing in it is read as markup."""
    return "`" + brief(value).replace("`", "'") + "`"


def listed(words: list[str], last: str = "and") -> str:
    """a, b and c."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
