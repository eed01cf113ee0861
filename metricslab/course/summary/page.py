"""A class's summary as one web page, with no script and nothing to fetch."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from statistics import median

from metricslab.core.tables import Markup
from metricslab.core.web_page import save_page
from metricslab.core.wording import amount, counted, percent
from metricslab.course.summary import picture
from metricslab.course.summary.tally import Checkpoint, Misconception, Tally
from metricslab.course.summary.wording import (
    LISTED,
    NOT_A_CAUSE,
    kind_of,
    not_reached,
    printable,
    result_of,
)
from metricslab.exercises.lessons import LESSONS

_TITLE = "metricslab class summary"
_ROWS_ON_A_PAGE = 40  # a longer list of learners goes last, so that it buries nothing
_STYLE = """
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; background: white; color: #1F2933;
  font: 16px/1.5 system-ui, sans-serif; overflow-wrap: break-word; print-color-adjust: exact; }
h1 { margin: 0; font-size: 1.7rem; line-height: 1.25; }
h2 { margin: 2.2rem 0 0; font-size: 1.2rem; }
h3 { margin: 1.2rem 0 0; font-size: 1rem; }
h2, h3, h2 + p, h3 + p, .key { break-after: avoid; }
p { margin: 0.3rem 0; break-inside: avoid; }
a, summary { color: #0B5D94; }
summary { cursor: pointer; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.1rem; margin-top: 0.6rem; font-size: 0.9rem; }
.note, thead th { color: #5A6672; font-size: 0.9rem; }
table { width: 100%; margin: 0.5rem 0; border-collapse: collapse;
  font-variant-numeric: tabular-nums; }
tr { break-inside: avoid; }
th, td { padding: 0.25rem 0.9rem 0.25rem 0; border-bottom: 1px solid #D9DEE3; text-align: left;
  vertical-align: top; }
tbody th { font-weight: 400; }
tbody th, .words { overflow-wrap: anywhere; }
.number { width: 1%; text-align: right; }
td.number { white-space: nowrap; }
.bar { display: inline-block; width: 5rem; height: 0.7rem; margin-left: 0.5rem;
  background: linear-gradient(to right, #0B5D94 var(--share), #E4E8EC 0); }
#lessons th, #lessons td { padding-block: 0.1rem; vertical-align: middle; }
#lessons td.words { width: 100%; }
li { overflow-wrap: anywhere; }
@media (min-width: 40rem) {
  .number, #lessons tbody th { white-space: nowrap; }
  #teach tbody th { width: 58%; }
}
@media (max-width: 40rem) {
  table, thead th { font-size: 0.75rem; }
  th, td { padding-right: 0.3rem; }
  .bar { display: none; }
  .strip { min-width: 4rem !important; }
}
@media print {
  body { margin: 0; font-size: 9.5pt; }
  .note, thead th { font-size: 9pt; }
  th, td { padding-block: 0.15rem; }
  .bar { width: 3rem; }
  nav, details:not([open]) { display: none; }
  #lessons { break-inside: avoid; }
}
"""
_Section = tuple[str, str, str]  # id, heading and HTML


def is_summary_page(head: bytes) -> bool:
    """Whether a file that starts so was written by `save_summary_page`."""
    return head.startswith(b"<!DOCTYPE html>") and f"<title>{_TITLE}: ".encode() in head


def save_summary_page(path: Path, tally: Tally, remarks: Sequence[str], name: str) -> None:
    """`name` is that of the folder or zip."""
    sections = list(_sections(tally, remarks))
    size = sum(len(lesson.exercises) for lesson in LESSONS)
    middle = median(work.total for work in tally.work)
    links = "".join(f'<a href="#{id}">{heading}</a>' for id, heading, _ in sections)
    body = (
        f"<h1>Class summary: {_text(name)}</h1><p><b>{counted(len(tally.work), 'learner')}.</b> "
        f"The median learner solved {amount(middle)} of the lessons’ {size} exercises.</p>"
        f'<nav aria-label="Sections">{links}</nav>'
    ) + "".join(
        f'<section id="{id}"><h2>{heading}</h2>{html}</section>' for id, heading, html in sections
    )
    title = f"{_TITLE}: {printable(name)}"
    save_page(path, title=title, style=_STYLE + picture.STYLE, body=body)


def _sections(tally: Tally, remarks: Sequence[str]) -> Iterator[_Section]:
    works = picture.furthest_first(tally)
    note = _note("Exercises solved, of the number in brackets. Those who solved most come first.")
    each_learner = "learners", "Each learner", note + picture.grid(tally, works)
    yield "teach", "What to teach again", _misconceptions(tally)
    note = _note(
        "Each learner has one bar in each lesson, as high as the share that they solved. "
        "Those who solved most are on the left."
    )
    rows = [
        [lesson.heading, Markup(picture.strip(lesson, works)), started, finished, f"{share:.0%}"]
        for lesson, started, finished, share in tally.completion
    ]
    head = ["Lesson", "Learners", "Started", "Finished", "Solved"]
    rest = _note(not_reached(tally.not_reached)) if tally.not_reached else ""
    yield "lessons", "Learners against lessons", note + _table(head, rows, words=2) + rest
    if len(works) <= _ROWS_ON_A_PAGE:
        yield each_learner
    if tally.hardest:
        rows = [
            [f"{label} {id}", lesson.heading if lesson else "Your own", _bar(missed, tried)]
            for id, lesson, label, missed, tried in tally.hardest[:LISTED]
        ]
        note = _note("Learners who tried it, and began with a wrong answer or the solution.")
        head = ["Exercise", "Lesson", "Not right first time"]
        yield "hardest", "Hardest exercises", note + _table(head, rows, words=2)
    if tally.checkpoints:
        note = _note(NOT_A_CAUSE) if any(one.changes for one in tally.checkpoints) else ""
        yield "checkpoints", "Checkpoints", note + "".join(map(_checkpoint, tally.checkpoints))
    if tally.practice:
        rows = [
            [title, learners, questions, _bar(right, questions, percent(right / questions))]
            for title, learners, questions, right in tally.practice
        ]
        head = ["Lesson", "Learners", "Questions", "Right first time"]
        yield "practice", "Practice", _table(head, rows)
    if tally.own_exercises:
        rows = [
            [id, mistake, tried, solved, right]
            for id, tried, solved, right, mistake in tally.own_exercises
        ]
        head = ["Exercise", "Commonest mistake", "Tried", "Solved", "Right first time"]
        yield "own", "Your own exercises", _table(head, rows, words=2)
    if len(works) > _ROWS_ON_A_PAGE:
        yield each_learner
    if remarks:
        items = "".join(f"<li>{_text(remark)}</li>" for remark in remarks)
        yield "remarks", f"{counted(len(remarks), 'remark')} on the files", f"<ul>{items}</ul>"


def _misconceptions(tally: Tally) -> str:
    def table(misconceptions: Sequence[Misconception]) -> str:
        rows = [
            [
                Markup(f"<b>{_text(name)}</b><br>{_text(line)}"),
                lesson.heading if lesson else "–",
                _bar(learners, len(tally.learners)),
            ]
            for name, learners, lesson, line in misconceptions
        ]
        return _table(["Misconception, and the idea to teach", "Lesson", "Learners"], rows, words=2)

    if not tally.misconceptions:
        return "<p>No answer showed a named misconception.</p>"
    html = _note("Each wrong answer counts under the likeliest misconception that fits it.")
    html += table(tally.misconceptions[:LISTED])
    if rest := tally.misconceptions[LISTED:]:
        html += f"<details><summary>{len(rest):,} more</summary>{table(rest)}</details>"
    return html


def _checkpoint(checkpoint: Checkpoint) -> str:
    rows = [
        [
            kind_of(question),
            question.lesson.heading if question.lesson else "",
            *(_bar(right, checkpoint.learners) for right in question.right.values()),
        ]
        for question in checkpoint.questions
    ]
    head = ["Question", "Lesson", *(f"Right {when}" for when in checkpoint.means)]
    return (
        f"<h3>{checkpoint.part.name}: {escape(checkpoint.part.title)}</h3>"
        f"<p>{result_of(checkpoint)}</p>{_table(head, rows, words=2)}"
    )


def _table(head: Sequence[str], rows: Iterable[Sequence[object]], words: int = 1) -> str:
    """The first `words` columns hold words, and the rest numbers."""
    kinds = ["words"] * words + ["number"] * (len(head) - words)
    top = "".join(
        f'<th scope="col"{" class=number" * (kind == "number")}>{title}</th>'
        for kind, title in zip(kinds, head, strict=True)
    )
    body = "".join(
        f'<tr><th scope="row">{_text(name)}</th>'
        + "".join(f"<td class={k}>{_text(c)}</td>" for k, c in zip(kinds[1:], cells, strict=True))
        + "</tr>"
        for name, *cells in rows
    )
    return f"<table><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"


def _bar(count: int, whole: int, label: str = "") -> Markup:
    label = escape(label or f"{count:,} of {whole:,}")
    return Markup(f'{label}<span class="bar" style="--share:{count / whole:.0%}"></span>')


def _note(text: str) -> str:
    return f'<p class="note">{text}</p>'


def _text(value: object) -> str:
    return value if isinstance(value, Markup) else escape(printable(str(value)))
