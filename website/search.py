"""The index that search uses."""

from collections.abc import Iterator
from html import unescape

from glossary import TERMS

from website import own_data
from website.blocks import Page, Prose, Question
from website.other_pages import anchor
from website.outline import HEADING, TAUGHT, words_in
from website.prose import as_html


def index(pages: list[Page]) -> list[dict[str, str]]:
    taught = (page for page in pages if page.name in TAUGHT)
    found = [section for page in taught for section in _sections(page, TAUGHT[page.name].heading)]
    return [*_terms(), *found, own_data.SEARCHABLE]


def _sections(page: Page, title: str) -> Iterator[dict[str, str]]:
    """Each section's words. What is folded away is left out, since it holds answers."""
    texts = [block.text for block in page.blocks if isinstance(block, Prose | Question)]
    html = "".join(as_html(text) for text in texts if not text.startswith("<details"))
    pieces = HEADING.split(html)
    for id, heading, text in zip(pieces[2::4], pieces[3::4], pieces[4::4], strict=True):
        address = f"{page.name}.html#{unescape(id)}"
        yield {
            "address": address,
            "page": title,
            "heading": words_in(heading),
            "text": words_in(text),
        }


def _terms() -> list[dict[str, str]]:
    return [
        {
            "address": f"glossary.html#{anchor(name)}",
            "page": "Glossary",
            "heading": name,
            "text": term["meaning"]
            + (f" Also called: {', '.join(term['also'])}." if "also" in term else ""),
        }
        for name, term in TERMS.items()
    ]
