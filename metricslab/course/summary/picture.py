"""Learners against lessons: as bars for the whole class, and as a grid with their names."""

from collections.abc import Iterator, Sequence
from html import escape

from metricslab.course.summary.tally import Tally, Work
from metricslab.course.summary.wording import printable
from metricslab.exercises.lessons import Lesson
from metricslab.exercises.sittings import Sitting

STYLE = """
.strip { display: block; width: 100%; min-width: 9rem; height: 1.25rem; background: #EEF1F4; }
.strip path { fill: #0B5D94; }
.grid { width: auto; border-collapse: separate; border-spacing: 0; font-size: 0.8rem; }
.grid th, .grid td { padding: 0 0.1rem; border: solid white; border-width: 0 1px 1px 0;
  text-align: center; vertical-align: middle; }
.grid thead th { position: sticky; top: 0; padding: 0.3rem 0; background: white; color: inherit;
  font-size: inherit; font-weight: 400; vertical-align: bottom; }
.grid thead span { writing-mode: vertical-rl; rotate: 180deg; font-size: 0.75rem;
  white-space: nowrap; }
.grid tr > :first-child { min-width: 9rem; max-width: 19rem; padding: 0 0.6rem 0 0;
  text-align: left; overflow-wrap: anywhere; }
.grid td { min-width: 1.3rem; white-space: nowrap; }
.grid tbody tr:nth-child(5n) > * { border-bottom-color: #9AA5B1; }
.grid tbody tr:hover > th { background: #EEF1F4; }
.key { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; font-size: 0.85rem; }
.key b { display: inline-block; width: 1.8rem; font-weight: 400; text-align: center; }
.none { background: #F3F5F7; }
.few { background: #FBE3B8; }
.most { background: #B5D8EF; }
.all { background: #0B5D94; color: white; }
@media screen and (max-width: 64rem) { .wide { overflow-x: auto; } }
@media print {
  .grid { font-size: 7.5pt; }
  .grid thead th { position: static; }
  .grid thead span { font-size: 7pt; line-height: 1.2; }
  .grid td { min-width: 0.8rem; }
}
"""
_KEY = (
    '<p class="key"><span><b class="all">✓</b> all solved</span>'
    '<span><b class="most">7</b> half or more</span><span><b class="few">2</b> under half</span>'
    '<span><b class="none">&nbsp;</b> not started</span></p>'
)


def furthest_first(tally: Tally) -> list[Work]:
    """The order of the learners in both pictures."""
    return sorted(tally.work, key=lambda work: (-work.total, work.learner.name))


def strip(lesson: Lesson, works: Sequence[Work]) -> str:
    """A bar for each learner, as high as the share of the lesson that they solved."""
    size = len(lesson.exercises)
    width = 0.9 if len(works) <= 60 else 1  # thinner gaps would only shimmer
    bars = "".join(
        f"M{place} {size}v-{solved}h{width}v{solved}z"
        for place, work in enumerate(works)
        if (solved := work.solved.get(lesson))
    )
    return (
        f'<svg class="strip" viewBox="0 0 {len(works)} {size}" preserveAspectRatio="none" '
        f'role="img" aria-label="What each learner solved in {escape(lesson.heading)}">'
        f'<path d="{bars}"/></svg>'
    )


def grid(tally: Tally, works: Sequence[Work]) -> str:
    """A row for each learner. Each shade also has its number or sign."""
    lessons = [row.lesson for row in tally.completion]
    extras = list(_extra_columns(tally, works))
    titles = [f"{lesson.heading} ({len(lesson.exercises)})" for lesson in lessons]
    titles += [title for title, _ in extras]
    head = "".join(f'<th scope="col"><span>{escape(title)}</span></th>' for title in titles)
    rows = "".join(
        f'<tr><th scope="row"><bdi>{escape(printable(work.learner.name))}</bdi></th>'
        + "".join(_cell(work.solved.get(lesson), len(lesson.exercises)) for lesson in lessons)
        + "".join(f"<td>{cells[place]}</td>" for _, cells in extras)
        + "</tr>"
        for place, work in enumerate(works)
    )
    return (
        f'{_KEY}<div class="wide" role="region" aria-label="Learners against lessons" '
        f'tabindex="0"><table class="grid"><thead><tr><th scope="col">Learner</th>{head}</tr>'
        f"</thead><tbody>{rows}</tbody></table></div>"
    )


def _cell(solved: int | None, size: int) -> str:
    if solved is None:
        return '<td class="none"></td>'
    if solved == size:
        return '<td class="all">✓</td>'
    return f'<td class="{"most" if 2 * solved >= size else "few"}">{solved}</td>'


def _extra_columns(tally: Tally, works: Sequence[Work]) -> Iterator[tuple[str, Sequence[object]]]:
    yield "Solved in all lessons", [f"<b>{work.total}</b>" for work in works]
    yield "Of those, after the solution", [work.after_solution for work in works]
    if tally.practice:
        yield "Practice questions", [work.practised for work in works]
    if tally.own_exercises:
        yield f"Your exercises ({len(tally.own_exercises)})", [work.own_solved for work in works]
    for checkpoint in tally.checkpoints:
        for when in filter(checkpoint.took.get, checkpoint.took):
            scores = (work.score(Sitting(checkpoint.part, when)) for work in works)
            yield (
                f"{checkpoint.part.name} checkpoint, {when} ({len(checkpoint.questions)})",
                ["" if score is None else score for score in scores],
            )
