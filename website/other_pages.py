"""The pages that are not lessons: the front page's cells, the glossary and progress."""

from dataclasses import replace

import metricslab as ml
from metricslab.authoring.glossary import OPENING, TERMS, anchor, entries
from metricslab.authoring.lesson_parts import Part
from metricslab.learning.course import Course
from website import sharing
from website.blocks import Page, Prose
from website.kernel.output import Output
from website.running import PageRunner

_SPAM_FILTER = """
import numpy as np

import metricslab as ml
from metricslab.explorers import ThresholdExplorer

rng = np.random.default_rng(2)
is_spam = np.repeat([1, 0], [16, 24])
scores = np.where(is_spam, rng.beta(5, 2.4, 40), rng.beta(2.4, 5, 40)).round(2)
story = ml.Story(
    items="emails", positives="spam", negatives="good mail", tp="spam caught", fn="spam missed"
)
ThresholdExplorer(is_spam, scores, story=story)
"""
_QUESTION = """
from metricslab.checking import Number, journal
from metricslab.exercises.shared import from_counts, rates

journal.set_aside()
c = ml.count_outcomes(is_spam, ml.predict(scores, 0.7))
question = Number(
    "front_page",
    f"At a threshold of 0.7, the filter catches {c.tp} spam emails, misses {c.fn}, and flags "
    f"{c.fp} good email by mistake. What is its recall?",
    data=c,
    answer=ml.recall,
    mistakes=rates.of_recall(story),
    working=from_counts.rate_of("recall", story),
    hints=["Recall is the share of all the spam that is caught. How much spam is there?"],
    worked=f"It catches {c.tp} of the {c.positives} spam emails.",
    why=f"{c.tp} of the {c.positives} spam emails are caught.",
)
question.ask()
"""


def front_page(course: Course) -> Page:
    """An explorer, and a question that opens with a likely mistake already marked."""
    runner = PageRunner("index")
    page = runner.page([Part("code", _SPAM_FILTER), Part("code", _QUESTION)])
    (explorer, answer), question = page.cells, runner.namespace["question"]
    output = Output()
    output.show(question.ask())
    output.view.values = [f"{ml.precision(question.data):.2f}"]
    output.owner.receive({"id": question.id, "action": "check", "values": output.view.values})
    explorer.source, answer.view = "", output.view_state()
    page.blocks.append(Prose(question.question))
    page.files[sharing.PICTURE] = sharing.picture(
        runner.namespace["is_spam"], runner.namespace["scores"]
    )
    subject = (
        "in precision, recall and all that follows" if course.is_full else "on judging classifiers"
    )
    opening = page.shows["opening"] = f"A hands-on course {subject}."
    page.description = f"{opening} It runs in your browser, and tells you which mistake you made."
    return page


def progress_page() -> Page:
    code = "from metricslab.exercises import progress\n\nprogress()"
    return replace(
        PageRunner("progress").page([Part("code", code)]),
        title="Progress",
        description="See what you have solved and what to do next. Download or restore your work.",
    )


def notebooks_page() -> Page:
    about = "Download the course as Jupyter notebooks, to change every cell and use your own data."
    return Page("notebooks", [], title="The notebooks", description=about)


def glossary_page(course: Course) -> Page:
    """Each term has an anchor of its own, for search and for its other names to lead to."""
    sections = entries(anchor, course)
    index = " ".join(f"[{initial}](#{initial})" for initial in sections)
    blocks = [Prose(f'{OPENING}\n\n<div class="initials">\n\n{index}\n\n</div>')]
    for initial, lines in sections.items():
        anchored = (f'<a id="{anchor(n)}"></a>{text}' if n in TERMS else text for n, text in lines)
        blocks.append(Prose("\n\n".join([f"## {initial}", *anchored])))
    about = (
        f"{len(TERMS)} terms for evaluating classifiers, in plain words and under all their names."
    )
    return Page("glossary", list(blocks), title="Glossary", description=about)
