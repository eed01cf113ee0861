"""Exercises answered by picking: one option, several, or one for each blank."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np

from metricslab.checking import journal
from metricslab.checking.exercise import Exercise
from metricslab.checking.markable import Field
from metricslab.checking.markup import brief, listed, quoted
from metricslab.checking.reading import MAX_LENGTH, Unreadable, is_blank, tidied
from metricslab.checking.records import ANSWER_LENGTH, Record
from metricslab.checking.verdict import Verdict

_MOST_WORDINGS_COMBINED = 12
BLANK = re.compile(r"_{4,}")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?!])”?\s+|\n\s*\n")
_BETWEEN_BLANKS = re.compile(r"(?<=…)([^…]*?),? and (?=[^…]*…)")


@dataclass(frozen=True)
class Distractor:
    """A wrong pick and what to say to it. With a `name`, progress counts it as a mistake.

    Where several options are right, `pick` is one option, wrongly ticked or wrongly left out.
    Where there are blanks, it is a list with one word a blank, and None stands for any word.
    """

    pick: str | Sequence[str | None]
    feedback: str
    name: str = ""


def _spelling(text: str) -> str:
    """What is left of an option when case, spacing and punctuation are set aside."""
    return re.sub(r"""[\s_"'`“”‘’,]|(?<=\w)-|[.!]+$""", "", tidied(text))  # noqa: RUF001


def _gist(text: str) -> str:
    """The same, without articles, plurals or the word "score"."""
    words = re.sub(r"\b(?:an?|the|score|measure)\b|(?<=\w\w)s\b", "", tidied(text))
    return _spelling(words)


def _around_blanks(question: str) -> Iterator[str]:
    """The sentence that each blank stands in, or its own half if there are two."""
    for sentence in _BETWEEN_SENTENCES.split(question):
        plain = " ".join(re.sub("[`*]", "", BLANK.sub("…", sentence)).split())
        clauses = _BETWEEN_BLANKS.sub("\\1\n", plain).split("\n") if BLANK.search(sentence) else []
        for clause in clauses:
            begins_with_a_name = not clause.split()[0].isalpha()
            yield (clause if begins_with_a_name else clause[0].upper() + clause[1:]).rstrip(".")


@dataclass(eq=False, repr=False, kw_only=True)
class Choice(Exercise):
    """`answer` is one option, a set of them, or a list that fills the question's blanks in order.

    For blanks, `options` may hold a list for each blank. As a dictionary, it gives each option an
    id, which `answer`, the distractors and the records use. `aliases` maps other words to options.
    """

    options: Sequence[str] | Sequence[Sequence[str]] | Mapping[str, str]
    answer: str | Set[str] | Sequence[str]
    mistakes: Sequence[Distractor] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.former_words: Mapping[str, str] = {}  # that old records hold, with their options' ids
        self._words_of = dict(self.options) if isinstance(self.options, Mapping) else {}
        if self._words_of:
            self.options = list(self._words_of.values())
            self.answer, self.aliases = self._in_words(self.answer), self._in_words(self.aliases)
            self.mistakes = [replace(d, pick=self._in_words(d.pick)) for d in self.mistakes]

    def _in_words(self, ids: Any) -> Any:
        if isinstance(ids, str | None):
            return ids and self._words_of[ids]
        if isinstance(ids, Mapping):
            return {alias: self._words_of[id] for alias, id in ids.items()}
        return type(ids)(map(self._in_words, ids))

    @property
    def _menus(self) -> list[list[str]]:
        """The options for each blank; a choice without blanks has one menu."""
        if not isinstance(next(iter(self.options)), str):
            return [list(menu) for menu in self.options]
        blanks = 1 if isinstance(self.answer, str | Set) else len(self.answer)
        return [[str(option) for option in self.options]] * blanks

    @property
    def _labels(self) -> list[str]:
        """For each blank, the words around it. If they do not tell the blanks apart, its place."""
        around, count = list(_around_blanks(self.question)), len(self._menus)
        if len(around) == len(set(around)) == count:
            return around
        return [f"Gap {number} of {count}" for number in range(1, count + 1)]

    def _find(self, word: object, menu: Sequence[str]) -> str | None:
        if isinstance(word, bool | np.bool_):
            word = ("true" if word else "false") if "true" in menu else ("yes" if word else "no")
        if not isinstance(word, str):
            word = brief(word.item() if isinstance(word, np.generic) else word)
        known = {option: option for option in menu}
        known |= {alias: option for alias, option in self.aliases.items() if option in menu}
        for simplify in (str, _spelling, _gist):
            typed = simplify(word)
            found = {option for text, option in known.items() if simplify(text) == typed}
            if typed and len(found) == 1:
                return found.pop()
        return None

    def _option(self, word: object, menu: Sequence[str]) -> str:
        option = self._find(word, menu)
        if option is None:
            bullets = "\n".join(f"- {option}" for option in menu)
            raise Unreadable(f"{quoted(word)} is not one of the options, which are:\n\n{bullets}")
        return option

    def _words(self, answer: Any) -> list[object]:
        """Each pick, whether they came in a container or in one text."""
        if hasattr(answer, "__array__"):
            answer = np.asarray(answer).tolist()
        if isinstance(answer, list | tuple | Set):
            if len(answer) > MAX_LENGTH:
                raise Unreadable("That is many more picks than there are options.")
            return sorted(answer, key=brief) if isinstance(answer, Set) else list(answer)
        takes_several = not isinstance(self.answer, str)
        if takes_several and isinstance(answer, str) and not self._find(answer, self._menus[0]):
            words = re.split(r"[,;]|\band\b", tidied(answer).strip("[](){}"))
            return [word for word in words if word.strip()]
        return [answer]

    def _read(self, answer: object) -> list[str]:
        words, menus = self._words(answer), self._menus
        if isinstance(self.answer, Set):
            ticked = {self._option(word, menus[0]) for word in words}
            return [option for option in menus[0] if option in ticked]
        has_blanks = len(menus) > 1
        if not has_blanks and len(words) != 1:
            raise Unreadable(f"Pick exactly one option. You gave {len(words)}.")
        if has_blanks and (len(words) != len(menus) or isinstance(answer, Set)):
            raise Unreadable(f"Give a list of {len(menus)} words, one for each blank, in order.")
        return [self._option(word, menu) for word, menu in zip(words, menus, strict=True)]

    def _fits(self, distractor: Distractor, picks: list[str]) -> bool:
        if isinstance(self.answer, Set):
            return (distractor.pick in picks) != (distractor.pick in self.answer)
        pattern = [distractor.pick] if isinstance(distractor.pick, str) else distractor.pick
        return all(wanted in (None, pick) for wanted, pick in zip(pattern, picks, strict=True))

    def _judge(self, picks: list[str]) -> Verdict:
        right = self._read(self.answer)
        if picks == right:
            return Verdict("correct", self.why)
        # One point at a time: feedback on every option would spell out the answer.
        for distractor in self.mistakes:
            if self._fits(distractor, picks):
                names = (distractor.name,) if distractor.name else ()
                return Verdict("wrong", distractor.feedback, names)
        if len(self._menus) > 1:
            wrong = [f"“{self._labels[n]}”" for n, pick in enumerate(picks) if pick != right[n]]
            return Verdict("wrong", f"Look again at {listed(wrong)}.")
        return Verdict("wrong", "Read the question again, and test each option against it.")

    def prompt(self) -> str:
        if len(self._menus) > 1:
            menus = [listed(menu, "or") for menu in self._menus]
            if len(set(menus)) == 1:
                return f"{self.question}\n\nFill each blank with {menus[0]}."
            bullets = [
                f"- “{label}”: {menu}" for label, menu in zip(self._labels, menus, strict=True)
            ]
        else:
            bullets = [f"- {option}" for option in self._menus[0]]
        lead = " Pick all that apply." if isinstance(self.answer, Set) else ""
        return f"{self.question}{lead}\n\n" + "\n".join(bullets)

    def fields(self) -> list[Field]:
        if isinstance(self.answer, Set):
            return [{"kind": "checkbox", "label": "Pick all that apply", "options": self._menus[0]}]
        labels = self._labels if len(self._menus) > 1 else ["Pick one"]
        return [
            {"kind": "radio", "label": label, "options": menu}
            for label, menu in zip(labels, self._menus, strict=True)
        ]

    def from_fields(self, values: list[Any]) -> object:
        if isinstance(self.answer, Set):
            return values[0] or ...
        return ... if is_blank(values) else values

    def _to_fields(self, record: Record) -> list[Any]:
        known = {option: option for menu in self._menus for option in menu} | self._words_of
        known |= self._in_words(self.former_words)
        longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
        answer = self._uncut(record, known)
        stored = re.findall(longest_first, answer)
        if "; ".join(stored) != answer or not stored:
            return []
        picks = [known[words] for words in stored]
        return [picks] if isinstance(self.answer, Set) else picks

    def _uncut(self, record: Record, known: Mapping[str, str]) -> str:
        """Sentences that were stored in place of ids may be cut short. The key has them whole."""
        if len(record.answer) < ANSWER_LENGTH:
            return record.answer
        options = [option for menu in self._menus for option in menu]
        words = sorted(known.keys() - self._words_of.keys(), key=lambda w: options.index(known[w]))
        for size in range(1, len(options) + 1):
            for text in map("; ".join, combinations(words[:_MOST_WORDINGS_COMBINED], size)):
                if text.startswith(record.answer) and journal.holds(record._replace(answer=text)):
                    return text
        return ""

    def _describe(self, answer: object, verdict: Verdict) -> str:
        ids = {words: id for id, words in self._words_of.items()}
        return "; ".join(ids.get(pick, pick) for pick in self._read(answer))

    def _right_answer(self) -> object:
        return self.answer

    def _answer_in_words(self) -> str:
        return (
            "The answer is: " + "; ".join(f"**{pick}**" for pick in self._read(self.answer)) + "."
        )

    def _flaws(self) -> Iterator[str]:
        for distractor in self.mistakes:
            if self._verdict_on(self._example_of(distractor)).feedback != distractor.feedback:
                yield f"Picking {distractor.pick!r} does not get its own feedback."
        if len(self._menus) == 1:
            explained = [distractor.pick for distractor in self.mistakes]
            for option in self._menus[0]:
                if option != self.answer and option not in explained:
                    yield f"No Distractor explains the option {option!r}."

    def _example_of(self, distractor: Distractor) -> object:
        if isinstance(self.answer, Set):
            return set(self.answer) ^ {distractor.pick}
        if isinstance(distractor.pick, str):
            return distractor.pick
        return [pick or right for pick, right in zip(distractor.pick, self.answer, strict=True)]
