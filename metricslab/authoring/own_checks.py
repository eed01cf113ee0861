"""Try an instructor's lesson out before a learner gets it, and name the place of any fault."""

from pathlib import Path

from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from metricslab.authoring.lesson_source import exercise_in, parts
from metricslab.authoring.outputs import execute
from metricslab.authoring.own_prose import place_of
from metricslab.checking import Exercise, Function, Number
from metricslab.core.lesson_links import COURSE_FOLDER
from metricslab.learning.course import Course
from metricslab.learning.course_files import CourseError
from metricslab.learning.own_lesson import OwnLesson

_QUESTIONS_TRIED = 20
_WHERE_DATA_GOES = " Read a lesson's data in __init__.py, from Path(__file__).parent."


def check_exercises(lesson: OwnLesson) -> None:
    for exercise in lesson.exercises:
        _check(lesson, f"{lesson.folder / '__init__.py'}, {lesson.name_of(exercise)}", exercise)
    practice = lesson.folder / "practice.py"
    if practice.exists() and not lesson.generators:
        raise CourseError(practice, "it has no function under @generator.")
    for kind in lesson.generators:
        place = f"{practice}, {kind.name.partition('.')[2]}"
        for seed in range(_QUESTIONS_TRIED):
            _check(lesson, place, question := kind.question(seed))
            if question.prompt() != kind.question(seed).prompt():
                rule = "draw only from the Random that it is given, so a seed keeps its question."
                raise CourseError(place, rule)


def _check(lesson: OwnLesson, place: str, exercise: Exercise) -> None:
    with lesson.faults_placed(place):
        if flaws := exercise.flaws():
            raise CourseError(place, " ".join(flaws))


def check_blanks(course: Course, lesson: OwnLesson) -> None:
    for part in parts(lesson, course=course):
        if isinstance(part.about, Number | Function) and part.text == part.solution:
            fault = "learners would see this answer. Put `# blank` after the line that they write."
            raise CourseError(place_of(lesson, part.text), fault)


def run_solved(lesson: OwnLesson, solved: NotebookNode, folder: Path) -> None:
    """In a folder that has the course, as a learner's will."""
    try:
        execute(solved, folder)
    except (CellExecutionError, DeadKernelError) as error:
        last = [cell for cell in solved.cells if cell.get("execution_count")][-1:] or solved.cells
        fault = str(error)
        if isinstance(error, CellExecutionError):
            said = error.evalue.replace(str(folder / COURSE_FOLDER), str(lesson.folder.parent))
            advice = _WHERE_DATA_GOES if "FileNotFoundError" in f"{error.ename}{said}" else ""
            fault = f"{error.ename}: {said}{advice}"
        place = place_of(lesson, last[0].source)
        raise CourseError(place, f"this cell stops with {fault}") from None
    for cell in solved.cells:
        if cell.cell_type == "code" and exercise_in(lesson, cell.source):
            said = "".join(one.get("data", {}).get("text/plain", "") for one in cell.outputs[-1:])
            if not said.startswith("Correct."):
                fault = f"this cell must end by checking a right answer. It gives: {said}"
                raise CourseError(place_of(lesson, cell.source), fault)
