"""Follow a learner's function as it runs: stop it if it never ends, and keep its variables."""

import dis
import sys
import time
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, Self

SECONDS_ALLOWED = 2


class Endless(BaseException):
    """Not an `Exception`, so that the learner's own `except Exception` lets it through."""

    def __init__(self, tracer: "Tracer", frame: FrameType) -> None:
        self._tracer, self._frame = tracer, frame

    def __del__(self) -> None:
        # Python stops tracing when a tracer raises. If a bare `except:` drops this, start again.
        if self._tracer.is_on:
            self._frame.f_trace = self._tracer.on_event
            sys.settrace(self._tracer.on_call)


class Tracer:
    """A tracer needs no signal, thread or second process, so it works on every platform.

    The time runs from the first line that is repeated, so a slow import is not taken for a loop.
    """

    def __init__(self) -> None:
        self.is_on = False
        self.variables: dict[str, Any] = {}
        self.returned_from_loop = False
        self._outermost: FrameType | None = None
        self._places_run: set[tuple[CodeType, int, str]] = set()
        self._deadline: float | None = None

    def __enter__(self) -> Self:
        self._debugger, self.is_on = sys.gettrace(), True
        sys.settrace(self.on_call)
        return self

    def __exit__(self, *_error: object) -> None:
        self.is_on = False
        sys.settrace(self._debugger)

    def on_call(self, frame: FrameType, _event: str, _value: object) -> Any:
        if not _is_the_learners(frame):
            return None
        self._outermost = self._outermost or frame
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return self.on_event

    def on_event(self, frame: FrameType, event: str, _value: object) -> Any:
        is_moving = event in ("line", "opcode")
        if event == "return" and frame is self._outermost:
            self.variables, self.returned_from_loop = dict(frame.f_locals), _is_in_loop(frame)
        elif is_moving and self._deadline is None:
            if (place := (frame.f_code, frame.f_lasti, event)) in self._places_run:
                self._deadline = time.monotonic() + SECONDS_ALLOWED
            self._places_run.add(place)
        elif is_moving and self._deadline and time.monotonic() > self._deadline:
            self.variables = dict((self._outermost or frame).f_locals)
            raise Endless(self, frame)
        return self.on_event


def _is_the_learners(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    is_installed = "-packages" in frame.f_code.co_filename
    return not (is_installed or package == "metricslab" or package in sys.stdlib_module_names)


@lru_cache(maxsize=64)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """As `while True: pass` does. Python 3.11 reports no line for that."""
    return any(
        step.opname == "JUMP_BACKWARD" and step.argval == step.offset
        for step in dis.get_instructions(code)
    )


def _is_in_loop(frame: FrameType) -> bool:
    """Whether the frame stands between the head of a `for` loop and its end."""
    heads = (i for i in dis.get_instructions(frame.f_code) if i.opname == "FOR_ITER")
    return any(head.offset < frame.f_lasti < head.argval for head in heads)
