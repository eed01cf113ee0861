"""A guess that is clicked before an experiment, never marked, and shown beside the outcome."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from inspect import cleandoc
from typing import TYPE_CHECKING

from metricslab.checking import journal
from metricslab.checking.markup import boxed, to_html, to_text
from metricslab.checking.records import OWN_PREFIX, PREDICTION, Record
from metricslab.frontend.provenance import note_setting

if TYPE_CHECKING:
    from metricslab.checking.form import PredictionForm

_NONE_YET = "When you have clicked your prediction above and tested it, run this cell again."


@dataclass(eq=False, repr=False)
class Prediction:
    """A question with `options` to click, and the `outcome` that the experiment will have."""

    id: str
    question: str
    _: KW_ONLY
    options: Sequence[str]
    outcome: str
    _clicked: str = field(default="", init=False)  # all that a solved copy has to go on
    _form: "PredictionForm | None" = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.record_id = f"{OWN_PREFIX}{self.id}"
        self.question, self.outcome = cleandoc(self.question), cleandoc(self.outcome)

    def ask(self) -> "PredictionForm":
        """Show the options. A click is saved at once, and the last one stands."""
        from metricslab.checking.form import PredictionForm

        if self._form is None:
            self._form = PredictionForm(self)
        else:
            self._form.redraw()
        return self._form

    def reveal(self) -> "Comparison":
        """Show the prediction beside what happened, which stays folded until there is one."""
        note_setting(self.id, [self.pick()])
        return Comparison(self.pick(), self.outcome, is_solved_copy=journal.is_set_aside())

    def pick(self) -> str:
        if journal.is_set_aside():
            return self._clicked
        records = journal.records_of(self.record_id)
        return records[-1].answer.partition(": ")[2] if records else ""

    def save(self, option: str) -> str:
        """Returns the journal's notice, if it has one."""
        if option == self.pick():
            return ""
        self._clicked = option
        # The journal drops a repeat, so without its number a return to an old pick would be lost.
        number = len(journal.records_of(self.record_id)) + 1
        return journal.write(Record(self.record_id, PREDICTION, f"{number}: {option}"))

    def __repr__(self) -> str:
        return to_text(self.question) + "".join(f"\n- {option}" for option in self.options)


@dataclass(frozen=True, repr=False)
class Comparison:
    """What was predicted and what happened, with no mark on either."""

    pick: str
    outcome: str
    is_solved_copy: bool

    def __repr__(self) -> str:
        happened = f"What happened: {to_text(self.outcome)}"
        if self.pick:
            return f"You predicted: {self.pick}\n{happened}"
        return happened if self.is_solved_copy else _NONE_YET

    def _repr_html_(self) -> str:
        happened = _column("What happened", to_html(self.outcome), share=2)
        if self.pick:
            predicted = _column(
                "You predicted", f'<p style="margin:0.4em 0">{escape(self.pick)}</p>', share=1
            )
            html = f'<div style="display:flex;flex-wrap:wrap">{predicted}{happened}</div>'
        elif self.is_solved_copy:
            html = happened
        else:
            fold = '<summary style="cursor:pointer">Or see what happened</summary>'
            html = f"{to_html(_NONE_YET)}<details>{fold}{to_html(self.outcome)}</details>"
        return boxed(html, "128,128,128", "prediction")


def _column(heading: str, html: str, share: int) -> str:
    style = f"flex:{share} 1 {10 * share}em;margin:0.4em 1.5em 0 0"
    return f'<div style="{style}"><strong>{heading}</strong>{html}</div>'
