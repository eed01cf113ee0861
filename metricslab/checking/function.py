"""Exercises whose answer is a function."""

import dis
import hashlib
import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, Literal

import numpy as np

from metricslab.checking import code_slips
from metricslab.checking.exercise import Exercise
from metricslab.checking.markup import brief, fenced, listed, quoted, quoted_error
from metricslab.checking.mistake import Mistake, diagnosis
from metricslab.checking.reading import Unreadable, is_blank
from metricslab.checking.rounding import shown
from metricslab.checking.slip_names import Slip, misconception
from metricslab.checking.tracer import SECONDS_ALLOWED
from metricslab.checking.trial import Case, Trial, plain, run, same, taking
from metricslab.checking.verdict import Cause, Unmarked, Verdict

_DOING_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}
_MOST_LINES_SHOWN = 8
_ONLY_ITS_FORM = [(Slip.ROUNDED_EARLY,), (Slip.PERCENTAGE,)]
_ONLY_ON_THE_OTHER_KIND = {
    "lists": Cause(
        Slip.ARRAYS_ONLY,
        "It works on numpy arrays, and the question gives it lists. On lists, `a == b` is one True "
        "or False for the whole of them, and arithmetic does not go item by item. Walk along them "
        "with `zip`, or turn them into arrays with `np.array`.",
    ),
    "arrays": Cause(
        Slip.LISTS_ONLY,
        "It works on lists, and the question gives it numpy arrays. An array has no `.count`, "
        "`.index` or `.append`, and `+` adds item by item. `list(...)` turns one into a list.",
    ),
}


@dataclass(frozen=True)
class _Run:
    """A function's trials on every case, with one kind of input."""

    function: Callable[..., Any]
    as_arrays: bool
    trials: list[Trial]
    failure: int | None  # the first case that it fails

    @property
    def errors(self) -> int:
        return sum(trial.error is not None for trial in self.trials)


@dataclass(eq=False, repr=False, kw_only=True)
class Function(Exercise):
    """The learner's function must agree with `answer` on every case, a tuple of arguments.

    `inputs` says how the lists in a case are passed, where the question names a kind. Without it,
    a function passes if it works on either.
    """

    answer: Callable[..., Any]
    cases: Sequence[Case]
    mistakes: Sequence[Mistake] = ()
    inputs: Literal["lists", "arrays"] | None = None

    def use(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The function to draw the next picture with, and a printed line that says whose it is.

        It is the learner's, right or wrong, if its results have the right shape. Otherwise it is
        the exercise's own, so that the lesson runs on. Nothing is recorded.
        """
        name = f"{getattr(function, '__name__', 'function')}()"
        kinds = [self.inputs == "arrays"] if self.inputs else [True, False]
        runs = [self._run(function, as_arrays=kinds[0])]
        if runs[0].failure is not None and not runs[0].trials[-1].is_endless:
            runs += [self._run(function, as_arrays=kind) for kind in kinds[1:]]
        usable = [
            tried for tried in runs if all(map(Trial.is_shaped_like, tried.trials, self._expected))
        ]
        if not usable:
            print(f"This uses the course's {name}, because yours does not run yet.")
            return taking(self.answer, as_arrays=self.inputs != "lists", like=function)
        best = min(usable, key=lambda tried: tried.failure is not None)
        doubt = "" if best.failure is None else " It does not pass its check yet, so look closely."
        print(f"This uses your {name}.{doubt}")
        return taking(function, as_arrays=best.as_arrays, like=function)

    @cached_property
    def _ordered(self) -> list[Case]:
        return sorted(self.cases, key=lambda case: sum(np.size(argument) for argument in case))

    def _reference(self, case: Case) -> Trial:
        return run(self.answer, case, as_arrays=self.inputs != "lists")

    @cached_property
    def _expected(self) -> list[Trial]:
        if self.inputs not in (None, *_ONLY_ON_THE_OTHER_KIND):
            raise ValueError(f'inputs is "lists", "arrays" or None, and not {self.inputs!r}.')
        trials = list(map(self._reference, self._ordered))
        _raise_first(trials, Exception)
        return trials

    @cached_property
    def _mistaken(self) -> list[tuple[Mistake, list[Trial]]]:
        trials = [
            [run(mistake.formula, case, as_arrays=True) for case in self._ordered]
            for mistake in self.mistakes
        ]
        # A mistake may well divide by 0 or pick the wrong item, but these two are typing errors.
        _raise_first(list(chain(*trials)), (NameError, AttributeError))
        return list(zip(self.mistakes, trials, strict=True))

    def _run(self, function: Callable[..., Any], *, as_arrays: bool) -> _Run:
        trials = []
        for case in self._ordered:
            trials.append(run(function, case, as_arrays=as_arrays, traced=True))
            if trials[-1].is_endless:
                return _Run(function, as_arrays, trials, len(trials) - 1)
        passes = list(map(Trial.passes, trials, self._expected))
        return _Run(function, as_arrays, trials, None if all(passes) else passes.index(False))

    def _read(self, answer: Any) -> Any:
        if not callable(answer):
            raise Unreadable(
                f"That is {quoted(answer)}, not a function. "
                "Give the function's name alone, with no brackets after it."
            )
        return answer

    def _judge(self, function: Callable[..., Any]) -> Verdict:
        first = self._run(function, as_arrays=self.inputs != "lists")
        if _is_unwritten(function, first.trials):
            return self._blank()
        if first.failure is None or first.trials[-1].is_endless:
            return self._report(first)
        second = self._run(function, as_arrays=not first.as_arrays)
        if self.inputs:
            is_other_kind = second.failure is None
            return self._report(
                first, _ONLY_ON_THE_OTHER_KIND[self.inputs] if is_other_kind else None
            )
        return self._report(second if _was_written_for(second, first) else first)

    def _report(self, tried: _Run, cause: Cause | None = None) -> Verdict:
        if tried.failure is None:
            return Verdict("correct", self.why)
        trial, case = tried.trials[tried.failure], self._ordered[tried.failure]
        causes = [cause] if cause else self._causes(tried, tried.failure)
        by_hand = (
            "" if trial.error else "Work through that case by hand, then follow your code on it."
        )
        found = diagnosis(causes) if causes else Verdict("wrong", by_hand)
        paragraphs = [
            f"With {self._call_in_words(case)}, {_outcome(trial, self._expected[tried.failure])}.",
            found.feedback,
            *(() if misconception(found.mistakes) else _its_variables(trial, case)),
            *_what_it_printed(trial),
        ]
        status: Literal["error", "wrong"] = "error" if trial.error else "wrong"
        feedback = "\n\n".join(filter(None, paragraphs))
        if found.mistakes in _ONLY_ITS_FORM:
            return Unmarked(status, feedback, found.mistakes)
        return replace(found, status=status, feedback=feedback)

    def _causes(self, tried: _Run, failure: int) -> list[Cause]:
        trial, case = tried.trials[failure], self._ordered[failure]
        if trial.is_endless:
            advice = "Does the loop's condition ever change? A `while` must move its own counter."
            return [Cause(Slip.ENDLESS, advice)]
        if trial.changed_input:
            return [Cause(Slip.INPUT_CHANGED, "Work on a copy, or a new list.")]
        if trial.result is None and not trial.error:
            advice = "Is a `return` missing?"
            if trial.printed:
                advice = "It prints its result. Use `return`, so that its caller gets it too."
            return [Cause(Slip.NO_RETURN, advice)]
        # A mistake fits only if it agrees with their function on every case, and fails this one.
        if known := [
            mistake
            for mistake, ours in self._mistaken
            if all(map(Trial.resembles, tried.trials, ours))
            and not ours[failure].passes(self._expected[failure])
        ]:
            return [mistake._cause(*case) for mistake in known]
        rerun = partial(run, tried.function, as_arrays=tried.as_arrays, traced=True)
        attempt = code_slips.Attempt(
            tried.function, self._ordered, tried.trials, self._expected, rerun, self._reference
        )
        return list(islice(code_slips.found_in(attempt, failure), 1))

    def _call_in_words(self, case: Case) -> str:
        names = inspect.signature(self.answer).parameters
        pairs = zip(names, case, strict=False)
        return listed([f"`{name} = {brief(plain(argument))}`" for name, argument in pairs])

    def _describe(self, answer: object, verdict: Verdict) -> str:
        """Two functions with the same code and the same outcome are the same answer."""
        code = getattr(answer, "__code__", None) if inspect.isfunction(answer) else None
        body = code and (code.co_code, code.co_names)
        outcome = self.why if verdict.status == "correct" else verdict.feedback.split("\n\n")[0]
        return f"function {hashlib.sha256(ascii((body, outcome)).encode()).hexdigest()[:12]}"

    def _right_answer(self) -> object:
        return self.answer

    def _flaws(self) -> Iterator[str]:
        for mistake, trials in self._mistaken:
            failing = [
                case
                for case, trial, expected in zip(self._ordered, trials, self._expected, strict=True)
                if not trial.passes(expected)
            ]
            if not failing:
                yield f"These cases cannot tell {mistake.name!r} from the right answer."
            for case in failing:
                mistake._cause(*case)


def _raise_first(trials: list[Trial], kinds: Any) -> None:
    for trial in trials:
        if trial.error and isinstance(trial.error, kinds):
            raise trial.error


def _was_written_for(this: _Run, other: _Run) -> bool:
    """Whether this kind of input suits it better: it raises less often, or gets further."""
    if this.failure is None or other.failure is None:
        return this.failure is None
    return this.errors < other.errors or (
        this.errors == other.errors and this.failure > other.failure
    )


def _is_unwritten(function: Any, trials: list[Trial]) -> bool:
    """Whether the function is empty, or still returns or trips over a `...`."""
    if inspect.isfunction(function):
        code = function.__code__
        is_empty = {step.opname for step in dis.get_instructions(code)} <= _DOING_NOTHING
        if is_empty and trials[0].result is None and not trials[0].error:
            return True
        has_gap = any(constant is ... for constant in code.co_consts)
        if has_gap and any("ellipsis" in str(trial.error).lower() for trial in trials):
            return True
    return any(is_blank(trial.result) for trial in trials)


def _outcome(trial: Trial, expected: Trial) -> str:
    line = trial.failing_line().replace("`", "'")
    where = f" at `{line}`" if line else ""
    if trial.is_endless:
        return f"it was still running after {SECONDS_ALLOWED} seconds, and was stopped{where}"
    if trial.error:
        return f"it stopped{where} with {quoted_error(trial.error)}"
    if trial.changed_input:
        return "your function changes its input"
    got, wanted = _in_words(trial.result), _in_words(expected.result)
    return f"your function returns {got}, and it should return {wanted}"


def _in_words(result: Any) -> str:
    if isinstance(result, float):
        return shown(result, 4)
    is_plain = isinstance(result, list | dict | set | str | int | None)
    return quoted(result) if is_plain else f"a `{type(result).__name__}`"


def _its_variables(trial: Trial, case: Case) -> Iterator[str]:
    """Its own, as they ended. They help to find a slip, and a wrong idea needs none."""
    arguments = dict(zip(trial.variables, case, strict=False))
    variables = [
        f"{name} = {_variable_in_words(value)}"
        for name, value in trial.variables.items()
        if not (callable(value) or inspect.ismodule(value))
        and not (name in arguments and same(value, arguments[name]))
    ]
    if variables:
        yield "Your variables ended as:"
        yield fenced("\n".join(variables[:_MOST_LINES_SHOWN]))


def _what_it_printed(trial: Trial) -> Iterator[str]:
    if lines := trial.printed.splitlines():
        yield "It printed:" if len(lines) <= _MOST_LINES_SHOWN else "It began by printing:"
        yield fenced("\n".join(line[:120] for line in lines[:_MOST_LINES_SHOWN]))


def _variable_in_words(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic) and value.size <= 1000:
        value = value.tolist()
    text = brief(value)
    text = re.sub(r"np\.\w+?\(([^()]*)\)|np\.(True|False)_", lambda m: m[1] or m[2], text)
    return re.sub(r"\d+\.\d{7,}(?!e)", lambda m: f"{float(m[0]):.6g}", text)
