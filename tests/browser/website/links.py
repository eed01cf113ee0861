"""Follow every link of a built site."""

import json
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.ids, self.addresses = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.addresses += [value for name, value in attributes if name in ("href", "src")]


def dead_links(site, more=()):
    """Those in its pages, search and Continue, and any `more`, that lead to no one place."""
    pages = {path.name: Links(path.read_text(encoding="utf-8")) for path in site.glob("*.html")}
    assert [name for name, page in pages.items() if len(set(page.ids)) < len(page.ids)] == []
    found = json.loads((site / "assets" / "search.json").read_bytes())
    units = (site / "index.html").read_text("utf-8").partition('id="units"')[2]
    found += json.loads(units[units.index(">") + 1 : units.index("</script>")])
    links = [(name, address) for name, page in pages.items() for address in page.addresses]
    links += [("index.html", address) for address in (*more, *(one["address"] for one in found))]
    dead = []
    for name, address in links:
        scheme, _, path, _, fragment = urlsplit(address)
        target = unquote(path) or name
        if scheme == "data":
            continue
        is_there = not path.startswith("/") and (site / target).is_file()
        if not is_there or (fragment and unquote(fragment) not in pages[target].ids):
            dead.append((name, address))
    return dead
