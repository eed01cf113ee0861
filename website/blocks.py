"""What a page is made of: prose, places to write, and cells with their built output."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from website.kernel.cells import Cell


@dataclass
class Prose:
    kind: ClassVar[str] = "prose"
    text: str
    id: str = ""  # for a link to lead to
    role: str = ""  # as `Part.role`


@dataclass
class Writing:
    """A box for the learner's own words."""

    kind: ClassVar[str] = "writing"
    id: str


@dataclass
class Origin:
    """The code that made some names, which the page does not otherwise show."""

    names: list[str]
    code: str


@dataclass
class Code:
    """`source` is what the learner sees. If it needs `libraries`, the browser runs other code."""

    kind: ClassVar[str] = "code"
    cell: Cell
    source: str = ""
    html: str = ""
    view: dict[str, Any] | None = None
    libraries: list[str] = field(default_factory=list)
    is_folded: bool = False  # an editor that most learners will not need
    origin: Origin | None = None
    result_of: str = ""  # the prediction that this output would give away
    inputs: dict[str, Any] = field(default_factory=dict)  # as `Run.inputs`, for `html` and `view`
    replies: dict[str, Any] | None = None  # Python's, to the likely requests

    @property
    def is_form(self) -> bool:
        return "page" in (self.view or {})


@dataclass
class Question:
    """An exercise or a prediction. `code` has a `source` only if the answer can be given in code.

    `how_to_type` is for an answer that is usually handed in from an explorer.
    """

    kind: ClassVar[str] = "question"
    id: str
    label: str
    text: str
    code: Code
    is_core: bool = False
    fits_a_model: bool = False
    scratch: Code | None = None
    how_to_type: str = ""

    @property
    def has_options(self) -> bool:
        inputs = self.code.view["page"]["inputs"] if self.code.view else []
        return any("options" in one for one in inputs)


@dataclass
class Outcome:
    """What happened, beside the prediction."""

    kind: ClassVar[str] = "outcome"
    code: Code


Block = Prose | Writing | Code | Question | Outcome


@dataclass
class Page:
    """`files` go in the site, by their addresses. `values` go to its Python: mostly pickles.

    A lesson's page needs no `title` or `description`. `shows` is for a page's own template.
    `extras` has the places of the blocks that are off the ★ route.
    """

    name: str
    blocks: list[Block]
    files: dict[str, bytes] = field(default_factory=dict)
    values: dict[str, bytes] = field(default_factory=dict)
    title: str = ""
    description: str = ""
    shows: dict[str, Any] = field(default_factory=dict)
    extras: frozenset[int] = frozenset()

    @property
    def cells(self) -> list[Code]:
        codes = (
            code
            for block in self.blocks
            for code in (getattr(block, "scratch", None), getattr(block, "code", block))
        )
        return [code for code in codes if isinstance(code, Code)]
