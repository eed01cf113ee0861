"""Words that people rated for VADER, and a language model's frozen verdicts on them."""

from dataclasses import dataclass

import numpy as np

from metricslab.core.inputs import Array
from metricslab.core.story import Story
from metricslab.datasets.real import _read


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class RatedWords:
    """`ratings` has a row for each word. `examples` spells out the words of the first rows."""

    ratings: Array
    y_true: Array
    y_pred: Array
    scores: Array
    examples: tuple[str, ...]
    story: Story

    def __len__(self) -> int:
        return len(self.y_true)

    def __repr__(self) -> str:
        return f"{len(self):,} words, with ." + ", .".join(vars(self))


def words() -> RatedWords:
    """3,000 English words, each with ten people's `ratings` from −4 to 4. 1 is an unpleasant word.

    `y_true` is 1 where more than five ratings are below 0. `scores` is google/flan-t5-base's
    probability of "yes", asked whether the word has a negative meaning. `y_pred` is model-labelled:
    1 where the score reaches a threshold that was chosen on 200 further words.

    Source: the VADER lexicon, by Hutto and Gilbert ("VADER: A Parsimonious Rule-based Model for
    Sentiment Analysis of Social Media Text", ICWSM 2014) and their raters, MIT licence.
    Changes: a random sample of its plain words, with the model's verdicts added. Some words are
    offensive, so only the twelve `examples` are spelled out.
    Caveats: a column of `ratings` is not one person. VADER trained its raters, and left out the
    words whose ratings were most spread or averaged 0, which raises their agreement. Forms of one
    word, such as a singular and its plural, are separate items. The model may have seen the lexicon
    in training. It is small, and says little about larger judges.
    """
    columns = _read("words")
    ratings = np.array([list(digits) for digits in columns["ratings_plus_4"]]).astype(int) - 4
    return RatedWords(
        ratings=ratings,
        y_true=((ratings < 0).sum(axis=1) > 5).astype(int),
        y_pred=columns["judge"].astype(int),
        scores=columns["score"].astype(float),
        examples=tuple(word for word in columns["word"].tolist() if word),
        story=Story(items="words", positives="unpleasant words", negatives="other words"),
    )
