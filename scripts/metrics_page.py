"""Keep docs/metrics.md up to date with glossary.toml and choosing.toml."""

import re
from pathlib import Path

import advice

from metricslab.authoring.glossary import capitalised, in_table

METRICS_PAGE = Path(__file__).resolve().parents[1] / "docs" / "metrics.md"

_TABLE = re.compile(r"(<!-- From glossary\.toml: (\w+) -->\n\n)(?:\|.*\n)*")
_ADVICE = re.compile(r"(<!-- From choosing\.toml -->\n\n).*?(?=\n## )", re.DOTALL)


def _markdown_table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _table(which: str) -> str:
    terms = in_table(which).items()
    if which == "averages":  # by the value of `average=`
        rows = [[f'`"{name.split()[0].lower()}"`', t["how"], t["misleads"]] for name, t in terms]
        return _markdown_table(["Average", "How", "When it misleads"], rows)
    headings = ["Metric", "The question it answers", "Formula", "Other names", "When it misleads"]
    rows = [
        [name, t["meaning"], t["formula"], capitalised(", ".join(t["also"])), t["misleads"]]
        for name, t in terms
    ]
    return _markdown_table(headings, rows)


def _how_to_choose() -> str:
    rows = [[one.when, one.use, one.lesson.number] for one in advice.SITUATIONS.values()]
    table = _markdown_table(["Your situation", "Use", "Lesson"], rows)
    cautions = " ".join(caution.markdown for caution in advice.CAUTIONS.values())
    return f"{advice.FIRST}\n\n{table}\n{cautions}\n\n{advice.LAST}\n"


def metrics_page() -> str:
    """The page as it stands, with each marked part made afresh."""
    page = METRICS_PAGE.read_text(encoding="utf-8")
    page = _ADVICE.sub(lambda marked: marked[1] + _how_to_choose(), page)
    return _TABLE.sub(lambda marked: marked[1] + _table(marked[2]), page)
