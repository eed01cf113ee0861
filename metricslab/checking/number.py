"""Exercises whose answer is a number."""

import math
import numbers
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import mul
from typing import Any

from metricslab.checking.arithmetic import (
    Ratio,
    Step,
    Term,
    fraction_of,
    given,
    steps_of,
    swapped,
    written,
)
from metricslab.checking.causes import Candidates, may_be_reduced
from metricslab.checking.cell import Worked, with_its_working
from metricslab.checking.exercise import Exercise
from metricslab.checking.markable import Field
from metricslab.checking.mistake import Mistake, diagnosis
from metricslab.checking.reading import last_cell, read_sum
from metricslab.checking.rounding import (
    agrees,
    decimals_of,
    is_cut_short,
    is_rough,
    is_rounding,
    is_same,
    is_whole,
    places,
    roundings,
    rounds_to,
    shown,
)
from metricslab.checking.slip_names import Slip, misconception
from metricslab.checking.slips import fair_roundings
from metricslab.checking.verdict import Cause, Undiagnosed, Unmarked, Verdict

# A question that ends on such a table asks for its last cell.
_ONE_ROW_TO_FILL = re.compile(r"[-:]\|\n.*\?\)? \|\Z")


@dataclass(eq=False, repr=False, kw_only=True)
class Number(Exercise):
    """The right value is `answer(data)`. `mistakes`, likeliest first, are run on the same data.

    `working(data)` is the last `Step` of the sum, or a list of them if there are several ways.
    Slips of arithmetic are derived from it. `examples` has the data that a learner may copy from,
    by what a reply calls it, as in "That is the result for the spam filter". Where the working
    cannot give that result, put the result itself, as `given(3) / 5`.

    An integer is a count and must be exact. Any other value passes when it is right to `digits`
    decimals or significant digits, whichever is finer, or is a fair rounding that no mistake
    gives. `hides` names the mistakes that happen to give the right value on this data.
    """

    data: Any
    answer: Callable[[Any], Any]
    mistakes: Sequence[Mistake] = ()
    digits: int = 2
    hides: Sequence[str] = ()
    working: Callable[[Any], Step | Sequence[Step]] | None = None
    examples: Mapping[str, Any] | Sequence[Any] = ()

    def check(self, answer: object, *, step: int | None = None) -> Verdict:
        """Say whether an answer is right and, if it is not, which mistake it looks like.

        With `step`, check that step of the working, and go on to the next. Steps are not recorded.
        """
        if step is None:
            return super().check(with_its_working(answer))
        if step not in range(1, len(self._steps())):
            most = max(len(self._steps()) - 1, 0)
            raise ValueError(f"There is no step {step!r} to check: this exercise has {most}.")
        verdict = self.mark_step(step, answer)
        if not verdict.is_attempt:
            return verdict
        return replace(verdict, feedback=f"{verdict.feedback}\n\n{self._onward(step + 1)}".strip())

    @cached_property
    def _expected(self) -> Any:
        return self.answer(self.data)

    @property
    def _is_count(self) -> bool:
        return isinstance(self._expected, numbers.Integral)

    @cached_property
    def _wrong_values(self) -> list[tuple[Mistake, float]]:
        values = []
        for mistake in self.mistakes:
            try:
                value = mistake.formula(self.data)
            except ZeroDivisionError:
                continue
            values.append((mistake, value if isinstance(value, Ratio) else float(value)))
        return [(mistake, value) for mistake, value in values if math.isfinite(value)]

    def _workings_on(self, data: Any) -> list[Step]:
        workings = self.working(data) if self.working else []
        return [workings] if isinstance(workings, Step) else list(workings)

    @cached_property
    def _workings(self) -> list[Step]:
        return self._workings_on(self.data)

    @cached_property
    def candidates(self) -> Candidates:
        """For a front end: all that could go wrong here."""
        mistakes = [(m._cause(self.data), value) for m, value in self._wrong_values]
        named = self.examples
        if not isinstance(named, Mapping):
            named = {f"example {number}": data for number, data in enumerate(named, 1)}
        examples = {
            name: data if isinstance(data, Term) else self._workings_on(data)[0]
            for name, data in named.items()
            if self.working or isinstance(data, Term)
        }
        return Candidates(float(self._expected), mistakes, self._workings, examples, self.digits)

    def _read(self, answer: Any) -> Term:
        if isinstance(answer, Worked):
            return answer.working
        if _ONE_ROW_TO_FILL.search(self.question):
            answer = last_cell(answer)
        return read_sum(answer, count=self._is_count, about=float(self._expected))

    def _passes(self, value: float) -> bool:
        if self._is_count:
            return is_same(value, self._expected)
        return rounds_to(value, self._expected, self.digits)

    def _judge(self, typed: Term) -> Verdict:
        value = typed.value
        if self._passes(value):
            return self._judge_by_its_counts(typed)
        if self._is_fair(value) and not self.candidates.counted_by(typed):
            return self._judge_rounded(value)
        is_in_percent = self._may_be_a_percentage(value) and self._is_right(value / 100)
        if is_in_percent and not (typed.parts and self.candidates.is_a_mistake(value)):
            text = f"Is {value:.10g} a percentage? Then write `{value:.10g}%`, or divide it by 100."
            return Unmarked("wrong", text, (Slip.PERCENTAGE.value,))
        return self._diagnose(typed)

    def _judge_by_its_counts(self, typed: Term) -> Verdict:
        """The value passes, but a fraction may show that this was luck."""
        causes = []
        if fraction_of(typed) and is_same(typed.value, self._expected):
            causes = [] if may_be_reduced(typed) else self.candidates.counted_by(typed)
        elif fraction_of(typed) and not self._is_rounded_early(typed.value, is_same):
            causes = self.candidates.counted_by(typed, or_slips=True)
        if not causes:
            return Verdict("correct", self.why)
        found = diagnosis(causes)
        return replace(found, feedback=f"The value fits only by luck. {found.feedback}")

    def _is_right(self, value: float) -> bool:
        return self._passes(value) or is_rounding(value, self._expected)

    def _is_fair(self, value: float) -> bool:
        """Whether the right method gives it, when rounded at the end or in its steps."""
        is_fair = is_rounding(value, self._expected) or self._is_rounded_early(value, agrees)
        return is_fair and not self._is_count

    def _is_rounded_early(self, value: float, fits: Callable[[float, float], bool]) -> bool:
        return any(fits(value, fair) for fair in self._fair_values)

    @cached_property
    def _fair_values(self) -> set[float]:
        return {term.value for working in self._workings for term in fair_roundings(working)}

    def _judge_rounded(self, value: float) -> Verdict:
        is_late = is_rounding(value, self._expected)
        rivals = [
            cause
            for cause, wrong in self.candidates.mistakes
            if is_rounding(value, wrong) and not self._passes(wrong)
        ]
        if rivals and is_late:
            lead = f"Here a right method and a wrong one both give {value:.10g}."
            return self._ask_for_digits(lead, self._decimals_to_tell())
        if rivals:
            early = "That is the right method, rounded on the way. Round only at the end."
            return diagnosis([rivals[0], Cause(Slip.ROUNDED_EARLY, early)])
        fuller = shown(float(self._expected), max(self.digits + 1, 4))
        lead = "More exactly" if is_late else "With no rounding on the way"
        return Verdict("correct", f"{self.why}\n\n{lead}, it is {fuller}.".strip())

    def _decimals_to_tell(self) -> int:
        return max(3, places(self._expected, self.digits))

    def _ask_for_digits(self, lead: str, decimals: int) -> Verdict:
        return Unmarked("wrong", f"{lead} Round only at the end, to {decimals} decimals.")

    def _may_be_a_percentage(self, value: float) -> bool:
        return abs(self._expected) <= 1 < abs(value) <= 100 and not self._is_count

    def _diagnose(self, typed: Term) -> Verdict:
        value, right = typed.value, self._expected
        found = self.candidates.diagnose(typed)
        is_short = not typed.parts and (is_rough(value, right) or is_cut_short(value, right))
        # A value of two decimals leaves nothing to round, so even a slip is likelier.
        if is_short and not (found and (misconception(found.mistakes) or decimals_of(right) <= 2)):
            lead = "That is close." if is_rough(value, right) else "That looks cut short."
            return self._ask_for_digits(lead, places(right, self.digits))
        if found:
            return found
        if self._may_be_a_percentage(value):
            is_scaled = typed.operator is mul and typed.parts[1].value == 100
            share = typed.parts[0] if is_scaled else given(value / 100)
            if found := self.candidates.diagnose(share):
                return replace(found, feedback=f"Read as {value:.4g}%. {found.feedback}")
        lead = f"{self._why_impossible(value)} Take it one step at a time.".lstrip()
        if len(self._steps()) < 2:
            return Verdict("wrong", lead)
        step = self.step_prompts()[0]
        return Undiagnosed("wrong", f"{lead}\n\n{step}", step=step)

    def _why_impossible(self, value: float) -> str:
        lowest, highest = self._workings[0].bounds if self.working else (-math.inf, math.inf)
        if self._is_count and not is_whole(value):
            return f"A count is a whole number, and {value:.6g} is not."
        if value > highest:
            return f"It is never more than {highest:,g}."
        return f"It is never less than {lowest:,g}." if value < lowest else ""

    def _steps(self) -> list[Step]:
        return steps_of(self._workings[0]) if self.working else []

    def step_prompts(self) -> list[str]:
        steps = self._steps()
        return [
            f"**Step {number} of {len(steps)}.** {step.question}"
            if step is not steps[-1]
            else f"**Last step.** {step.question} Give that as your answer."
            for number, step in enumerate(steps, 1)
        ]

    def _onward(self, number: int) -> str:
        how = f" Check it with `.check(your_number, step={number})`."
        return self.step_prompts()[number - 1] + (how if number < len(self._steps()) else "")

    def mark_step(self, number: int, answer: object) -> Verdict:
        """A wrong step is put right at once, so that the next one can build on it."""
        step = self._steps()[number - 1]
        value = round(step.value) if step.whole and is_whole(step.value) else step.value
        alone = Number(self.id, step.question, data=None, answer=lambda _: value)
        verdict = alone.mark(answer)
        if verdict.status != "wrong" or not verdict.is_attempt:
            return verdict
        earlier = {one: float(shown(one.value, 4)) for one in steps_of(step)[:-1]}
        sum_ = f"`{written(swapped(step, earlier))}`, which is " if step.parts[0].parts else ""
        return Verdict("wrong", f"It is {sum_}{shown(step.value, 4)}.")

    def fields(self) -> list[Field]:
        return [{"kind": "text", "label": "Your answer"}]

    def _right_answer(self) -> object:
        return self._expected

    def _answer_in_words(self) -> str:
        return f"The answer is **{shown(float(self._expected), self.digits + 1)}**."

    def _margin(self) -> float:
        """How near the nearest mistake comes to the right value."""
        return min(
            (abs(wrong - self._expected) for _, wrong in self._wrong_values), default=math.inf
        )

    def _flaws(self) -> Iterator[str]:
        for working in self.candidates.workings:
            if not is_same(working.value, self._expected):
                yield f"The working comes to {working.value}, and the answer is {self._expected}."
        hidden = set()
        for mistake, wrong in self._wrong_values:
            verdicts = [self._verdict_on(written) for written in roundings(wrong, self.digits)]
            if any(verdict.status == "correct" for verdict in verdicts):
                hidden.add(mistake.name)
        for name in sorted(hidden - set(self.hides)):
            yield f"This data cannot tell {name!r} from the right answer."
        for name in sorted(set(self.hides) - hidden):
            yield f"hides= names {name!r}, which this data does not hide."
