"""Give a learner their own copy of the lessons, keep it up to date, and open it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from metricslab.authoring import NOTEBOOKS
from metricslab.authoring.editions import CopyState, state_of
from metricslab.checking import journal
from metricslab.core.lesson_links import COURSE_FOLDER
from metricslab.core.writing import write_whole
from metricslab.exercises import COURSE, given_course
from metricslab.frontend import LAB_EXTENSIONS
from metricslab.learning import remembered
from metricslab.learning.course import Course
from metricslab.learning.progress import Progress

DEFAULT_FOLDER = Path("metricslab-course")


@dataclass
class Delivery:
    """What became of each of the course's `notebooks`. The outdated are edited, and not new."""

    folder: Path
    course: Course
    notebooks: dict[str, bytes]
    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        updated = f"{len(self.updated)} updated, " if self.updated else ""
        lines = [
            *([] if self.course.is_full else [self.course.title]),
            f"Your lessons are in {self.folder.resolve()} "
            f"({len(self.copied)} copied, {updated}{len(self.left)} left as they were).",
        ]
        if self.outdated:
            lines += [
                "These have a new version, but you have edited them, so yours are kept:",
                *(f"  {name}" for name in self.outdated),
                "To get the new version beside yours, rename your file and run this command again.",
            ]
        others = (one.file for one in COURSE.notebooks if one not in self.course.notebooks)
        if not self.course.is_full and (kept := [n for n in others if (self.folder / n).exists()]):
            lines.append(f"These are not in this course, and are kept: {', '.join(kept)}")
        return "\n".join(lines)


def course_folder(named: Path | None) -> Path:
    """Where the lessons go. That is never a new folder inside a course."""
    folder = named or DEFAULT_FOLDER
    around = next((above for above in folder.resolve().parents if _is_course(above)), None)
    if around is None or (folder / journal.FILE_NAME).exists() or (named and _is_course(named)):
        return folder
    if named:
        raise ValueError(
            f"{named} is inside your course, {around}. Name that folder to open it, "
            "or one outside it to begin again."
        )
    return around


def _is_course(folder: Path) -> bool:
    """A learner may delete lessons, and may have a few downloaded ones lying anywhere."""
    own, solved = (
        sum(os.path.lexists(place / lesson.file) for lesson in COURSE.lessons)
        for place in (folder, folder / "solutions")
    )
    if (folder / COURSE_FOLDER / remembered.FILE_NAME).is_file():
        return True
    return solved > 0 or (2 * own > len(COURSE.lessons) and folder.name != "solutions")


def copy_lessons(folder: Path, course: Course | None = None) -> Delivery:
    """Copy each notebook that the folder lacks, and update each that is old and unedited.

    The folder remembers its course, and keeps to it until it is given another.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    held_back = _remember(course, folder) if course else []
    course = given_course(folder)
    delivery = Delivery(folder, course, _notebooks(course), outdated=held_back)
    for name, notebook in sorted(delivery.notebooks.items()):
        target = folder / name
        if not os.path.lexists(target):
            _copy(notebook, target)
            delivery.copied.append(name)
        elif (state := state_of(target, notebook, name)) is CopyState.OLD:
            _copy(notebook, target)
            delivery.updated.append(name)
        else:
            delivery.left.append(name)
            if state is CopyState.OLD_AND_EDITED and name not in held_back:
                delivery.outdated.append(name)
    return delivery


def _remember(course: Course, folder: Path) -> list[str]:
    if course.is_full:
        (folder / COURSE_FOLDER / remembered.FILE_NAME).unlink(missing_ok=True)
        return []
    from metricslab.authoring.course_copy import remember  # slow to load

    return remember(course, folder)


def _notebooks(course: Course) -> dict[str, bytes]:
    """The full course's have been built already."""
    if course.is_full:
        paths = [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]
        return {path.relative_to(NOTEBOOKS).as_posix(): path.read_bytes() for path in paths}
    from metricslab.authoring.course_copy import notebooks_of

    return notebooks_of(course)


def _copy(notebook: bytes, target: Path) -> None:
    """All or nothing, so that a copy cut short is never taken for the learner's work."""
    target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(target, notebook)


def last_lesson(delivery: Delivery) -> str:
    """The notebook that was last saved or answered in, or else the first."""
    folder, course = delivery.folder, delivery.course
    worked_at = {course.lessons[0].file: 0.0}
    for lesson in course.notebooks:
        own = folder / lesson.file
        with suppress(OSError):
            if own.read_bytes() != delivery.notebooks[lesson.file]:
                worked_at[lesson.file] = own.stat().st_mtime
    file = folder / journal.FILE_NAME
    with suppress(OSError):
        if answered := Progress(course, journal.read(file).records).last_lesson():
            worked_at[answered.file] = max(file.stat().st_mtime, worked_at.get(answered.file, 0))
    return max(worked_at, key=worked_at.__getitem__)


def launch(delivery: Delivery, jupyter_arguments: list[str]) -> None:
    """Run JupyterLab, on the lesson that the learner was in, until it is stopped."""
    from jupyterlab.labapp import LabApp

    # The lab extension shows this in each lesson, since Jupyter's log soon buries the terminal.
    os.environ["METRICSLAB_OUTDATED"] = " ".join(delivery.outdated)
    # Ahead of the installed extension, which in an editable install may be older than the package.
    data_folders = [str(LAB_EXTENSIONS.parent), os.environ.get("JUPYTER_PATH", "")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, data_folders))
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            f"--ServerApp.root_dir={delivery.folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{last_lesson(delivery)}",
            *jupyter_arguments,
        ]
    )
