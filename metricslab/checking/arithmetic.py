"""A sum kept as a tree, so that it can be worked out, written down and got wrong on purpose."""

import ast
import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from operator import add, mul, neg, sub, truediv
from typing import Any, Self

Operator = Callable[..., float]

# Each has its symbol, and how tightly it binds.
SYMBOLS: dict[Operator, tuple[str, int]] = {
    add: ("+", 1),
    sub: ("-", 1),
    mul: ("*", 2),
    truediv: ("/", 2),
    math.pow: ("**", 3),
}
FUNCTIONS: dict[str, Operator] = {
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "exp": math.exp,
    "sqrt": math.sqrt,
}
_OPERATORS = dict(zip((ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow), SYMBOLS, strict=True))


class Ratio(float):
    """A quotient that remembers its top and bottom, for a typed fraction to be matched with."""

    parts: tuple[float, float]


def over(top: float, bottom: float) -> float:
    """`top / bottom`, for the formula of a mistake."""
    ratio = Ratio(top / bottom)
    ratio.parts = (top, bottom)
    return ratio


class Term:
    """An operator and its parts, or a plain number. What cannot be worked out is NaN."""

    __array_ufunc__ = None  # so that numpy's numbers leave `number * term` to this class

    def __init__(self, operator: Operator | None, *parts: "Term | float") -> None:
        self.operator = operator
        if operator is None:
            self.parts: tuple[Term, ...] = ()
            self.value = float(parts[0])  # type: ignore[arg-type]
        else:
            self._take([part if isinstance(part, Term) else Term(None, part) for part in parts])

    def _take(self, parts: Sequence["Term"]) -> None:
        assert self.operator
        self.parts = tuple(parts)
        try:
            self.value = self.operator(*(part.value for part in parts))
        except (ArithmeticError, ValueError):
            self.value = math.nan

    def _with(self, parts: Sequence["Term"]) -> Self:
        changed = object.__new__(type(self))
        changed.__dict__.update(self.__dict__)
        changed._take(parts)
        return changed

    def __add__(self, other: "Term | float") -> "Term":
        return Term(add, self, other)

    def __radd__(self, other: float) -> "Term":
        return Term(add, other, self) if other else self  # `sum` starts from 0

    def __sub__(self, other: "Term | float") -> "Term":
        return Term(sub, self, other)

    def __rsub__(self, other: float) -> "Term":
        return Term(sub, other, self)

    def __mul__(self, other: "Term | float") -> "Term":
        return Term(mul, self, other)

    def __rmul__(self, other: float) -> "Term":
        return Term(mul, other, self)

    def __truediv__(self, other: "Term | float") -> "Term":
        return Term(truediv, self, other)

    def __rtruediv__(self, other: float) -> "Term":
        return Term(truediv, other, self)

    def __pow__(self, other: "Term | float") -> "Term":
        return Term(math.pow, self, other)

    def __rpow__(self, other: float) -> "Term":
        return Term(math.pow, other, self)

    def __neg__(self) -> "Term":
        return Term(neg, self)


class Step(Term):
    """One quantity on the way to an answer, and the question that asks for it.

    `value` is a number, or a sum over numbers and other steps. `bounds` are the lowest and highest
    values that it could ever take. With `whole`, it counts things, so a learner may round it.
    `after` lists steps that lead up to it without being part of its sum.
    """

    def __init__(
        self,
        question: str,
        value: Term | float,
        *,
        bounds: tuple[float, float] = (-math.inf, math.inf),
        whole: bool = False,
        after: Sequence["Step"] = (),
    ) -> None:
        super().__init__(float, value)
        self.question, self.bounds, self.whole = question, bounds, whole
        self.after = after


def given(number: float) -> Term:
    """A number with which to start a sum, so that Python does not work it out at once."""
    return Term(None, number)


def bare(term: Term) -> Term:
    """What a step stands for."""
    return bare(term.parts[0]) if isinstance(term, Step) else term


def fraction_of(value: Term | float) -> tuple[float, float] | None:
    """Its top and bottom, if it ends in a division."""
    if not isinstance(value, Term):
        return value.parts if isinstance(value, Ratio) else None
    term = bare(value)
    return (term.parts[0].value, term.parts[1].value) if term.operator is truediv else None


def terms_of(term: Term) -> list[Term]:
    """Every term within it, once, in the order of working out."""
    earlier = [*getattr(term, "after", ()), *term.parts]
    return list(dict.fromkeys([*(t for part in earlier for t in terms_of(part)), term]))


def steps_of(term: Term) -> list[Step]:
    """The steps among them."""
    return [t for t in terms_of(term) if isinstance(t, Step)]


def numbers_in(term: Term) -> list[float]:
    """The plain numbers among them."""
    return [t.value for t in terms_of(term) if not t.parts]


def rebuilt(term: Term, change: Callable[[Term, Term], Term]) -> Term:
    """A copy in which `change(old, new)` replaces each term, once its parts have been replaced."""
    parts = tuple([rebuilt(part, change) for part in term.parts])
    return change(term, term if parts == term.parts else term._with(parts))


def swapped(term: Term, swaps: Mapping[Any, Term | float]) -> Term:
    """A copy with these terms replaced, wherever they stand."""
    terms = {old: new if isinstance(new, Term) else given(new) for old, new in swaps.items()}
    return rebuilt(term, terms.get)


def swapped_anywhere(term: Term, old: Term, number: float) -> list[Term]:
    """With the number in each one of `old`'s places, and in all of them."""
    once = list(_swapped_once(term, old, given(number)))
    return once if len(once) < 2 else [swapped(term, {old: number}), *once]


def _swapped_once(term: Term, old: Term, new: Term) -> Iterator[Term]:
    """A copy for each place where `old` stands, with `new` in that place alone."""
    if term is old:
        yield new
    for place, part in enumerate(term.parts):
        for changed in _swapped_once(part, old, new):
            yield term._with([*term.parts[:place], changed, *term.parts[place + 1 :]])


def written(term: Term, unbracketed: Collection[Term] = ()) -> str:
    """As Python, with the brackets that it needs, except round the `unbracketed` terms."""
    term = bare(term)
    if term.operator is None:
        return f"{term.value:.10g}"
    texts = [written(part, unbracketed) for part in term.parts]
    for place, part in enumerate(map(bare, term.parts)):
        if _needs_brackets(term.operator, part, is_last=place == len(texts) - 1):
            texts[place] = texts[place] if part in unbracketed else f"({texts[place]})"
    if term.operator in SYMBOLS:
        return f" {SYMBOLS[term.operator][0]} ".join(texts)
    return (
        f"-{texts[0]}" if term.operator is neg else f"{term.operator.__name__}({', '.join(texts)})"
    )


def _needs_brackets(operator: Operator, part: Term, *, is_last: bool) -> bool:
    if part.operator not in SYMBOLS or (operator not in SYMBOLS and operator is not neg):
        return False
    inner, outer = SYMBOLS[part.operator][1], SYMBOLS[sub if operator is neg else operator][1]
    return inner < outer or (inner == outer and is_last)


def from_syntax(node: ast.expr, steps: Mapping[str, Step] | None = None) -> Term:
    """The sum that Python has parsed, over numbers and these steps. All else raises SyntaxError."""
    read = partial(from_syntax, steps=steps)
    match node:
        case ast.Constant(value=int() | float() as number):
            return given(number)
        case ast.Name(id=name) if steps and name in steps:
            return steps[name]
        case ast.UnaryOp(op=ast.UAdd()):
            return read(node.operand)
        case ast.UnaryOp(op=ast.USub()):
            inner = read(node.operand)
            return -inner if inner.parts else given(-inner.value)
        case ast.BinOp() if type(node.op) in _OPERATORS:
            return Term(_OPERATORS[type(node.op)], read(node.left), read(node.right))
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[only]) if (
            name in FUNCTIONS
        ):
            return Term(FUNCTIONS[name], read(only))
    raise SyntaxError("not arithmetic")


def parsed(python: str, steps: Mapping[str, Step] | None = None) -> Term:
    """The sum in this text, which is parsed and never run."""
    return from_syntax(ast.parse(python, mode="eval").body, steps)
