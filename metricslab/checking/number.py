"""Exercises whose answer is a number."""

import math
import numbers
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from metricslab.checking.arithmetic import Ratio, Step, Term, fraction_of, steps_of, written
from metricslab.checking.causes import Candidates, Known, as_share, may_be_reduced
from metricslab.checking.cell import Worked, with_its_working
from metricslab.checking.exercise import Exercise
from metricslab.checking.markable import Field
from metricslab.checking.mistake import Cause, Mistake, diagnosis
from metricslab.checking.reading import MAX_LENGTH, read_sum
from metricslab.checking.rounding import (
    agrees,
    decimals_of,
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
from metricslab.checking.verdict import Undiagnosed, Unmarked, Verdict

# These give so many values near the right one that a match is often luck.
_FIT_BY_CHANCE = (Slip.MISCOUNT, Slip.PART_OF_A_SUM, Slip.EXAMPLE, Slip.ROUNDED_EARLY)


@dataclass(eq=False, repr=False, kw_only=True)
class Number(Exercise):
    """The right value is `answer(data)`, and each mistake's formula is run on the same data.

    `working(data)` is the last `Step` of the sum, or a list of them if there are several ways.
    Slips of arithmetic are derived from it, and from the same working on each of the `examples`.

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
    examples: Sequence[Any] = ()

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
    def _candidates(self) -> Candidates:
        known = [Known(m._cause(self.data), value) for m, value in self._wrong_values]
        examples = [w for example in self.examples for w in self._workings_on(example)[:1]]
        figures = re.findall(
            r"(?<![\w.])(?<!lesson )\d+(?:\.\d+)?%?", self.question.replace(",", "")
        )
        numbers = [float(f.strip("%")) / (100 if "%" in f else 1) for f in figures]
        return Candidates(known, self._workings, examples, [*numbers, 100], self.digits)

    def _read(self, answer: Any) -> Term:
        if isinstance(answer, Worked):
            return answer.working
        if not isinstance(answer, str) or len(answer) > MAX_LENGTH:
            return read_sum(answer)
        # Where a few are counted, "6.000" is six.
        count = self._is_count and (self._expected >= 1000 or "." not in answer)
        return read_sum(self._without_units(answer), count=count)

    def _without_units(self, text: str) -> str:
        """Of "240 false alarms", the number, if the question itself has those words."""
        match = re.fullmatch(r"(.*[\d)])((?: [A-Za-z-]{3,})+)\.?", text.strip())
        asked = re.findall(r"[a-z-]+", self.question.lower())
        is_unit = match and all(w in asked and w != "percent" for w in match[2].lower().split())
        return match[1] if match and is_unit else text

    def _passes(self, value: float) -> bool:
        if self._is_count:
            return is_same(value, self._expected)
        return rounds_to(value, self._expected, self.digits)

    def _judge(self, typed: Term) -> Verdict:
        value = typed.value
        if self._passes(value):
            return self._judge_by_its_counts(typed)
        if self._is_fair(value) and not self._candidates.counted_by(typed):
            return self._judge_rounded(value)
        if self._may_be_a_percentage(value) and self._is_right(value / 100):
            text = f'Is {value:.10g} a percentage? Then write it as `"{value:.4g}%"`, '
            percentage = Cause(Slip.PERCENTAGE, f"{text}or divide it by 100.")
            others = [known.cause for known in self._candidates.known if agrees(value, known.value)]
            found = diagnosis([*others, percentage])
            return Unmarked("wrong", found.feedback, found.mistakes)
        return self._diagnose(typed)

    def _judge_by_its_counts(self, typed: Term) -> Verdict:
        """The value passes, but a fraction may show that this was luck."""
        causes = []
        if fraction_of(typed) and is_same(typed.value, self._expected):
            causes = [] if may_be_reduced(typed) else self._candidates.counted_by(typed)
        elif fraction_of(typed) and not self._is_rounded_early(typed.value, is_same):
            causes = self._candidates.counted_by(typed) or self._candidates.miscounted(typed)
        if not causes:
            return Verdict("correct", self.why)
        found = diagnosis(causes)
        lead = "That comes to the right value only by luck: those are not the right counts."
        return replace(found, feedback=f"{lead} {found.feedback}")

    def _is_right(self, value: float) -> bool:
        return self._passes(value) or is_rounding(value, self._expected)

    def _is_fair(self, value: float) -> bool:
        """Whether the right method gives it, when rounded at the end or in its steps."""
        is_fair = is_rounding(value, self._expected) or self._is_rounded_early(value, agrees)
        return is_fair and not self._is_count

    def _is_rounded_early(self, value: float, fits: Callable[[float, float], bool]) -> bool:
        return any(fits(value, t.value) for w in self._workings for t in fair_roundings(w))

    def _judge_rounded(self, value: float) -> Verdict:
        is_late = is_rounding(value, self._expected)
        rivals = [
            known.cause
            for known in self._candidates.known
            if is_rounding(value, known.value) and not self._passes(known.value)
        ]
        if not rivals:
            fuller = shown(float(self._expected), max(self.digits + 1, 4))
            lead = "More exactly" if is_late else "You rounded on the way. With every digit kept"
            return Verdict("correct", f"{self.why}\n\n{lead}, it is {fuller}.".strip())
        found = diagnosis(rivals)
        text = (
            f"The right method and a wrong one can both lead to {value:.10g} here, so it takes "
            f"more digits to tell. Round only at the end, to {self._decimals_to_tell()} decimals, "
            f"or type the calculation.\n\nYour method may be right. If it is not, read on. "
            f"{found.feedback}"
        )
        early = () if is_late else (Slip.ROUNDED_EARLY.value,)
        return Unmarked("wrong", text, found.mistakes + early)

    def _decimals_to_tell(self) -> int:
        return max(3, places(self._expected, self.digits))

    def _may_be_a_percentage(self, value: float) -> bool:
        return abs(self._expected) <= 1 < abs(value) <= 100 and not self._is_count

    def _diagnose(self, typed: Term) -> Verdict:
        value, candidates = typed.value, self._candidates
        causes = candidates.likely(typed)
        # A value of two decimals leaves nothing to round, so any other cause is likelier.
        has_more_digits = decimals_of(self._expected) > 2
        if not typed.parts and is_rough(value, self._expected) and (has_more_digits or not causes):
            return self._ask_about_rounding(causes)
        if causes and value in (0, 1) and not (self._is_count or candidates.counted_by(typed)):
            # Too much leads to these two for the number to be proof.
            return self._lead_to_the_steps(value, causes + candidates.in_the_working(typed))
        if causes and all(cause.name in _FIT_BY_CHANCE for cause in causes):
            return self._lead_to_the_steps(value, causes)
        if causes:
            return diagnosis(causes)
        if self._may_be_a_percentage(value) and (causes := candidates.likely(as_share(typed))):
            found = diagnosis(causes)
            return replace(found, feedback=f"Is {value:.4g} a percentage? If so: {found.feedback}")
        return self._lead_to_the_steps(value, candidates.unlikely(typed))

    def _ask_about_rounding(self, others: list[Cause]) -> Verdict:
        decimals = places(self._expected, self.digits)
        lead = "Is it only your rounding?" if others else "That is close."
        advice = f"Keep every digit until the end, then round to {decimals} decimals or more."
        found = diagnosis([*others, Cause(Slip.ROUNDED_ROUGHLY, f"{lead} {advice}")])
        kind = Verdict if misconception(found.mistakes) else Unmarked
        return kind("wrong", found.feedback, found.mistakes)

    def _lead_to_the_steps(self, value: float, guesses: list[Cause]) -> Verdict:
        impossible = self._why_impossible(value)
        if guesses:
            found = diagnosis(guesses)
            lead = f"{impossible} {found.feedback}\n\nIf that was not it, take".lstrip()
            names = found.mistakes
        else:
            lead = (
                impossible
                or f"It is not {value:.6g}, and that number does not show where you slipped."
            )
            lead, names = f"{lead} Take", (str(Slip.IMPOSSIBLE),) if impossible else ()
        if len(self._steps()) < 2:
            advice = "it one step at a time, and write down each with its numbers."
            return Verdict("wrong", f"{lead} {advice}", names)
        text = f"{lead} it one step at a time.\n\n{self.step_prompts()[0]}"
        return Undiagnosed("wrong", text, names)

    def _why_impossible(self, value: float) -> str:
        lowest, highest = self._workings[0].bounds if self.working else (-math.inf, math.inf)
        if self._is_count and not is_whole(value):
            return f"The question asks how many, so it takes a whole number, and not {value:.6g}."
        if value > highest:
            return f"It cannot be {value:.6g}: it is never more than {highest:,g}."
        if value < lowest:
            return f"It cannot be {value:.6g}: it is never less than {lowest:,g}."
        return ""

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
        sum_ = f"`{written(step)}`, which is " if step.parts[0].parts else ""
        return Verdict("wrong", f"It is {sum_}{shown(step.value, 4)}. Can you see why?")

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
        for working in self._candidates.workings:
            if not is_same(working.value, self._expected):
                yield f"The working comes to {working.value}, and the answer is {self._expected}."
        hidden = set()
        for mistake, wrong in self._wrong_values:
            verdicts = [self._verdict_on(written) for written in roundings(wrong, self.digits)]
            if not all(mistake.name in verdict.mistakes for verdict in verdicts):
                hidden.add(mistake.name)
        for name in sorted(hidden - set(self.hides)):
            yield f"This data cannot tell {name!r} from the right answer."
        for name in sorted(set(self.hides) - hidden):
            yield f"hides= names {name!r}, which this data does not hide."
