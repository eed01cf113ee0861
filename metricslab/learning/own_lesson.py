"""An instructor's lesson. Every id in it gets a prefix, so that none is taken for one of ours."""

import copy
import json
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from importlib import import_module, invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from metricslab.checking import Exercise, Prediction
from metricslab.checking.records import OWN_PREFIX
from metricslab.learning.built_in import BuiltIn
from metricslab.learning.course_files import CourseError
from metricslab.learning.generator import Generator
from metricslab.learning.lesson import Lesson, Misconceptions, Unit

# A name is imported, and goes into a file's name or a cell's id.
_NAME = re.compile(r"[A-Za-z]\w{0,49}", re.ASCII)
_NAMING = "A name begins with a letter, and has up to 50 of a to z, digits and _."
INDEX = "metricslab-index.json"
_PAGES = {"checkpoints", "glossary", "index", "notebooks", "practice", "report", "sheet"}


@dataclass(frozen=True, eq=False)
class OwnLesson(Lesson):
    """In the instructor's folder, where all that is known of it comes from its code."""

    @classmethod
    def beside(cls, built_in: BuiltIn, folder: Path) -> Self:
        """It is imported as ours are, so it may have no name or number that they have."""
        taken = {*_PAGES, *dir(import_module(built_in.package))}
        taken |= {path.name for path in built_in.folder.iterdir()}
        if not _NAME.fullmatch(folder.name):
            raise CourseError(folder, f"rename the folder. {_NAMING}")
        if folder.name.lower() in map(str.lower, taken):
            raise CourseError(folder, "metricslab uses that name already. Rename the folder.")
        lesson = cls.read(folder, f"{built_in.package}.{folder.name}")
        file, numbers = folder / "lesson.toml", [one.number for one in built_in.lessons.values()]
        if lesson.name != lesson.topic:
            lowest = max(int(number) for number in numbers if number.isdigit()) + 1
            if int(lesson.name.partition("_")[0]) not in range(lowest, 100):
                raise CourseError(file, f"give a number from {lowest} to 99, or none.")
        return lesson

    @classmethod
    def read(cls, folder: Path, module: str) -> Self:
        lesson = super().read(folder, module)
        for one in lesson.misconceptions:
            one.id = lesson.stored(one.id)
        for ids in (lesson.wrong_on_purpose, lesson.retired):
            ids[:] = map(lesson.stored, ids)
        return lesson

    def stored(self, id: str) -> str:
        """How progress files hold one of its ids."""
        return f"{OWN_PREFIX}{self.topic}/{id}"

    @property
    def prose_file(self) -> Path:
        return self.folder / "lesson.py"

    @contextmanager
    def faults_placed(self, otherwise: object = None) -> Iterator[None]:
        """Turn an error in its code into one line that names the line, or else this place."""
        try:
            yield
        except CourseError:
            raise
        except (Exception, SystemExit) as error:
            frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
            if isinstance(error, SyntaxError):
                frames.append((error.filename or "", error.lineno))
            own = [f"{f}, line {n}" for f, n in frames if Path(f).is_relative_to(self.folder)]
            fault = error.msg if isinstance(error, SyntaxError) else error
            place = own[-1] if own else otherwise or self.folder
            raise CourseError(place, f"{type(error).__name__}: {fault}") from error

    @cached_property
    def code(self) -> ModuleType:
        """Its package, with its practice, in place of any that had the name before."""
        file = self.folder / "__init__.py"
        if not file.is_file():
            raise CourseError(file, "it is missing. It holds the lesson's EXERCISES.")
        for name in [name for name in sys.modules if f"{name}.".startswith(f"{self.module}.")]:
            del sys.modules[name]
        invalidate_caches()
        spec = spec_from_file_location(self.module, file)
        assert spec
        assert spec.loader
        module = sys.modules[self.module] = module_from_spec(spec)
        vars(self)["code"] = module  # its own modules may import it while it loads
        # Compiled files would litter the folder, and Python dates them only to the second.
        was_set, sys.dont_write_bytecode = sys.dont_write_bytecode, True
        try:
            with self.faults_placed(file):
                spec.loader.exec_module(module)
                self._take_in(vars(module), file)
                if (self.folder / "practice.py").is_file():
                    import_module(f"{self.module}.practice")
        except CourseError:
            del vars(self)["code"], sys.modules[self.module]
            raise
        finally:
            sys.dont_write_bytecode = was_set
        return module

    def _take_in(self, names: dict[str, Any], file: Path) -> None:
        """Each is copied, since it may be one of ours that the lesson has imported."""
        asked, copies = names.get("EXERCISES"), dict[str, Exercise | Prediction]()
        if not isinstance(asked, list | tuple) or not any(isinstance(e, Exercise) for e in asked):
            raise CourseError(
                file, "it needs a list of one or more exercises: EXERCISES = [first, ...]."
            )
        for number, one in enumerate(asked, 1):
            own_names = [name for name, value in names.items() if value is one]
            if not isinstance(one, Exercise | Prediction):
                raise CourseError(file, f"item {number} of EXERCISES is not an exercise.")
            if one.id in copies:
                raise CourseError(file, f"EXERCISES has the id {one.id!r} twice.")
            if not (own_names and _NAME.fullmatch(own_names[0])):
                raise CourseError(file, f"name {one.id!r}, as in `first = Number(...)`. {_NAMING}")
            own = copies[one.id] = copy.copy(one)
            own.id = own.record_id = self.stored(one.id)
            names |= dict.fromkeys(own_names, own)
        names["EXERCISES"] = list(copies.values())

    @cached_property
    def _namespace(self) -> dict[str, Any]:
        return vars(self.code)

    @cached_property
    def drilled(self) -> dict[str, list[str]]:
        """Any drilled.json here came with a copy of one of our lessons, and names our kinds."""
        return {}

    @cached_property
    def generators(self) -> list[Generator]:
        module = self._namespace.get("practice")
        values = vars(module).values() if isinstance(module, ModuleType) else ()
        guard = partial(self.faults_placed, self.folder / "practice.py")
        return [
            replace(one, name=f"{self.topic}.{one.name}", guard=guard)
            for one in values
            if isinstance(one, Generator)
        ]


@dataclass(frozen=True, eq=False)
class CopiedLesson(OwnLesson):
    """In a learner's folder, which may be a hand-in. So an index tells of it, and not its code."""

    @cached_property
    def _index(self) -> tuple[dict[str, str], list[Unit], dict[str, list[str]]]:
        file = self.folder / INDEX
        try:
            index = json.loads(file.read_bytes())
            return dict(index["names"]), [Unit(**u) for u in index["units"]], dict(index["drilled"])
        except (OSError, ValueError, TypeError, KeyError):
            raise CourseError(file, "it cannot be read. Run start with --course again.") from None

    @property
    def _names(self) -> dict[str, str]:
        return self._index[0]

    @cached_property
    def units(self) -> list[Unit]:
        return self._index[1]

    @cached_property
    def drilled(self) -> dict[str, list[str]]:
        return self._index[2]

    @property
    def kinds(self) -> list[str]:
        return list(self.drilled)


def misconceptions_of(file: str) -> Misconceptions:
    """Those that your lesson.toml declares. Give `__file__`, from a module beside it."""
    lesson = OwnLesson.read(Path(file).parent, "")
    prefix = lesson.stored("")
    return Misconceptions({one.id.removeprefix(prefix): one for one in lesson.misconceptions})
