"""QTI 1.2 for Canvas, through text2qti: a quiz with a question group for each kind."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path
from textwrap import indent
from xml.etree.ElementTree import Element, fromstring, tostring

from metricslab.checking.rounding import shown
from metricslab.cli.quiz.formats import Format, Quiz
from metricslab.cli.quiz.items import (
    ANY_OTHER_NUMBER,
    Item,
    from_markdown,
    from_plain,
    items_of,
)
from metricslab.cli.quiz.marking import Interval, Marking, plain
from metricslab.learning.lesson import Lesson

_MOST_DECIMALS = 4  # Canvas rounds what a student types to this many
_Groups = Mapping[str, dict[str, Item]]
_NAMESPACE = 'xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"'


def _check_installed() -> None:
    if not find_spec("text2qti"):
        raise ValueError(
            'QTI needs text2qti. In the folder that you installed from, run: pip install ".[qti]"\n'
            "Or, from anywhere: pip install text2qti"
        )


def _encode(quiz: Quiz) -> bytes:
    from text2qti.config import Config
    from text2qti.qti import QTI
    from text2qti.quiz import Quiz as Parsed

    groups = {group.kind.name: items_of(group) for group in quiz.groups}
    # A Config that is never loaded touches no file in the home folder, and runs no code blocks.
    parsed = Parsed("\n".join(_source(quiz.lessons, groups)), config=Config())
    parsed.points_possible = len(groups)  # text2qti also counts the variants that are not drawn
    package = QTI(parsed)
    package.assessment = _completed(package.assessment, groups)
    return _undated(package.zip_bytes())


def _source(lessons: Sequence[Lesson], groups: _Groups) -> Iterator[str]:
    briefly = (one.number if one.number.isdigit() else one.title for one in lessons)
    about = lessons[0].heading if len(lessons) == 1 else ", ".join(briefly)
    yield f"Quiz title: metricslab {about}"
    yield "Shuffle answers: true"
    for items in groups.values():
        yield from ("GROUP", "pick: 1", "points per question: 1")
        for name, item in items.items():
            yield from _question(name, item)
        yield "END_GROUP"


def _question(name: str, item: Item) -> Iterator[str]:
    # text2qti knows a question by its text alone, which two variants of a choice may share.
    digest = hashlib.sha256(f"{name}\n{item.solution}".encode()).hexdigest()[:12]
    yield f"Title: {name}"
    yield _field("1.", from_markdown(item.question), f"metricslab-{digest}")
    yield _field("...", from_markdown(item.solution))
    if isinstance(item.answers, Marking):
        yield _field("+", from_markdown(item.answers.right[0].feedback))
        yield _field("-", from_markdown(_list_of_mistakes(item.answers)))
        yield "= 1"  # for _completed to replace
        return
    for text, is_right, feedback in item.answers:
        yield _field("*a)" if is_right else "a)", from_plain(text))
        yield _field("...", from_markdown(feedback))


def _field(marker: str, html: str, kind: str = "metricslab") -> str:
    """text2qti leaves a block of HTML alone. Canvas keeps it as HTML if it has an attribute."""
    block = indent(f'<div class="{kind}">{html}</div>', " " * 4)
    return marker + block[len(marker) :]


def _list_of_mistakes(marking: Marking) -> str:
    """Canvas gives full marks to every number that a question lists, so no wrong one is listed."""
    entries = [
        f"**If you got {shown(float(interval.value), 4)}:** {interval.feedback}"
        for interval in sorted(marking.mistakes, key=lambda interval: interval.value)
    ]
    return "\n\n".join([ANY_OTHER_NUMBER, *entries])


def _completed(assessment: str, groups: _Groups) -> str:
    """Add what text2qti's syntax cannot say: groups' names, several intervals, and a 0."""
    # As a plain attribute, the namespace stays the default one, with no prefix on any tag.
    root = fromstring(assessment.replace(_NAMESPACE, f"_{_NAMESPACE}", 1))
    for section, name in zip(root.iterfind("assessment/section/section"), groups, strict=True):
        section.set("title", name)
        items = groups[name].values()
        for rules, item in zip(section.iterfind("item/resprocessing"), items, strict=True):
            if isinstance(item.answers, Marking):
                _accept(rules, item.answers.right)
    text = tostring(root, "unicode").replace(f"_{_NAMESPACE}", _NAMESPACE, 1)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _accept(rules: Element, intervals: list[Interval]) -> None:
    """One condition for each interval, as Canvas itself exports a question with several."""
    (pattern,) = rules.iterfind("respcondition[setvar]")
    main, *others = intervals
    typable = [i for i in others if i.value == round(i.value, _MOST_DECIMALS)]
    conditions = []
    for interval in [main, *typable]:
        condition = deepcopy(pattern)
        for tag, side in (("varequal", 0), ("vargte", -1), ("varlte", 1)):
            (bound,) = condition.iter(tag)
            bound.text = plain(interval.value + side * interval.tolerance)
        conditions.append(condition)
    place = list(rules).index(pattern)
    rules[place : place + 1] = conditions


def _undated(package: bytes) -> bytes:
    """The same zip with one fixed date throughout, so that it is the same on any day."""
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(package)) as dated, zipfile.ZipFile(stream, "w") as undated:
        for member in dated.infolist():
            data = re.sub(rb"(?<=<imsmd:dateTime>)[^<]+", b"1980-01-01", dated.read(member))
            member.date_time = (1980, 1, 1, 0, 0, 0)
            undated.writestr(member, data)
    return stream.getvalue()


def _wrote(path: Path) -> bool:
    """An instructor may use text2qti too, so the quiz's title has to be ours."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(
                b"<title>metricslab " in archive.read(name)
                for name in archive.namelist()
                if re.fullmatch(r"text2qti_\w+/assessment_meta\.xml", name)
            )
    except zipfile.BadZipFile:
        return False


FORMAT = Format(
    name="QTI for Canvas",
    suffixes=[".zip"],
    encode=_encode,
    wrote=_wrote,
    next_step='In Canvas, open Settings, then Import Course Content, and choose "QTI .zip file". '
    "Preview the new quiz before you publish it.",
    most_decimals=_MOST_DECIMALS,
    check_installed=_check_installed,
)
