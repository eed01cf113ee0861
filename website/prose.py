"""Markdown and code as HTML."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from website.kernel.output import linked_to_pages

# Mathematics is left as TeX in this tag, and then typeset for all pages at once.
TEX = re.compile(r"<tex-(inline|block)>(.*?)</tex-\1>", re.DOTALL)


def highlighted(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n"))


def _heading(renderer: Any, tokens: Sequence[Token], place: int, *rest: Any) -> str:
    """Its id is the one that Jupyter gives it, so that a lesson's links serve both."""
    words = "".join(child.content for child in tokens[place + 1].children or ())
    tokens[place].attrSet("id", words.replace(" ", "-"))
    return str(renderer.renderToken(tokens, place, *rest))


def _paragraph(renderer: Any, tokens: Sequence[Token], place: int, *rest: Any) -> str:
    """One that is all in italics is a note, such as a unit's time or the credits."""
    if re.fullmatch(r"\*[^*]+\*", tokens[place + 1].content):
        tokens[place].attrSet("class", "note")
    return str(renderer.renderToken(tokens, place, *rest))


def _table_heading(renderer: Any, tokens: Sequence[Token], place: int, *rest: Any) -> str:
    if not tokens[place + 1].content:  # an empty corner heads nothing
        tokens[place].tag = tokens[place + 2].tag = "td"
    return str(renderer.renderToken(tokens, place, *rest))


def _tex(kind: str) -> Any:
    return lambda _, tokens, at, *_rest: f"<tex-{kind}>{escape(tokens[at].content)}</tex-{kind}>"


def _fence(_renderer: Any, tokens: Sequence[Token], place: int, *_rest: Any) -> str:
    """What is not Python is a diagram, which must not wrap."""
    fence = tokens[place]
    if fence.info == "python":
        return f"<pre><code>{highlighted(fence.content)}</code></pre>"
    return f'<pre class="scrolls"><code>{escape(fence.content)}</code></pre>'


_MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
for _token, _rule in {
    "fence": _fence,
    "heading_open": _heading,
    "paragraph_open": _paragraph,
    "th_open": _table_heading,
    "table_open": lambda *_: '<div class="scrolls"><table>',
    "table_close": lambda *_: "</table></div>",
    "math_inline": _tex("inline"),
    "math_block": _tex("block"),
}.items():
    _MARKDOWN.add_render_rule(_token, _rule)


def as_html(markdown: str) -> Markup:
    return Markup(linked_to_pages(_MARKDOWN.render(markdown)))
