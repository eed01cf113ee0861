"""Give a learner their own copy of the lessons, keep it up to date, and open it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from metricslab.checking import journal
from metricslab.cli.editions import CopyState, state_of
from metricslab.core.writing import write_whole
from metricslab.exercises import COURSE
from metricslab.frontend import LAB_EXTENSIONS
from metricslab.learning.lesson import CHECKPOINTS, PRACTICE
from metricslab.learning.progress import Progress

DEFAULT_FOLDER = Path("metricslab-course")


def _shipped_notebooks() -> Path:
    """A wheel carries the notebooks beside this file; a clone has them at its root."""
    here = Path(__file__).resolve().parent
    return here / "notebooks" if (here / "notebooks").is_dir() else here.parents[1] / "notebooks"


@dataclass
class Delivery:
    """What became of each notebook. The outdated are edited, and have a new version."""

    folder: Path
    copied: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        updated = f"{len(self.updated)} updated, " if self.updated else ""
        summary = (
            f"Your lessons are in {self.folder.resolve()} "
            f"({len(self.copied)} copied, {updated}{len(self.left)} left as they were)."
        )
        if not self.outdated:
            return summary
        return "\n".join(
            [
                summary,
                "These have a new version, but you have edited them, so yours are kept:",
                *(f"  {name}" for name in self.outdated),
                "To get the new version beside yours, rename your file and run this command again.",
            ]
        )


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
    return solved > 0 or (2 * own > len(COURSE.lessons) and folder.name != "solutions")


def copy_lessons(folder: Path) -> Delivery:
    """Copy each notebook that the folder lacks, and update each that is old and unedited."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the lessons.")
    source, delivery = _shipped_notebooks(), Delivery(folder)
    for path in sorted([*source.glob("*.ipynb"), *source.glob("solutions/*.ipynb")]):
        name = path.relative_to(source).as_posix()
        target = folder / name
        if not os.path.lexists(target):
            _copy(path, target)
            delivery.copied.append(name)
        elif (state := state_of(target, path, name)) is CopyState.OLD:
            _copy(path, target)
            delivery.updated.append(name)
        else:
            delivery.left.append(name)
            if state is CopyState.OLD_AND_EDITED:
                delivery.outdated.append(name)
    return delivery


def _copy(source: Path, target: Path) -> None:
    """All or nothing, so that a copy cut short is never taken for the learner's work."""
    target.parent.mkdir(parents=True, exist_ok=True)
    write_whole(target, source.read_bytes())


def last_lesson(folder: Path) -> str:
    """The notebook that was last saved or answered in, or else the first."""
    source, worked_at = _shipped_notebooks(), {COURSE.lessons[0].file: 0.0}
    for lesson in (*COURSE.all_lessons, PRACTICE, CHECKPOINTS):
        own = folder / lesson.file
        with suppress(OSError):
            if own.read_bytes() != (source / lesson.file).read_bytes():
                worked_at[lesson.file] = own.stat().st_mtime
    file = folder / journal.FILE_NAME
    with suppress(OSError):
        if answered := Progress(COURSE, journal.read(file).records).last_lesson():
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
            f"--LabApp.default_url=/lab/tree/{last_lesson(delivery.folder)}",
            *jupyter_arguments,
        ]
    )
