"""Eight real data sets from the UCI Machine Learning Repository, six with frozen models' answers.

No model was fitted on an item that it scores. docs/data.md has the methods, and NOTICE the credits.
"""

import csv
from importlib.resources import files
from typing import Any

import numpy as np

from metricslab.core.curves import predict
from metricslab.core.inputs import Array
from metricslab.core.story import Story
from metricslab.datasets.samples import (
    Sample,
    SampleWithImages,
    Scored,
    ScoredWithFeatures,
    ScoredWithGroups,
    Unsplit,
    UnsplitWithSpeakers,
)

Columns = dict[str, Array]

BLOCKS = {1: "text", 2: "horizontal line", 3: "picture", 4: "vertical line", 5: "graphic"}


def wine() -> ScoredWithFeatures:
    """3,961 white wines, where 1 is a poor one (4.4%). Models: "forest" and "logistic".

    `features` has 11 unscaled laboratory measurements, such as acidity, sugar and alcohol.

    Source: Wine Quality, by Cortez, Cerdeira, Almeida, Matos and Reis (2009), UCI, CC BY 4.0.
    Changes: duplicates are dropped, a tasters' grade of 4 or less out of 10 counts as poor, and
    our models' scores are added.
    Caveats: a grade is the median opinion of at least three tasters, and the wines are all
    Portuguese vinho verde.
    """
    story = Story(
        items="wines",
        positives="poor wines",
        negatives="good wines",
        tp="poor wine caught",
        fn="poor wine missed",
        tn="rightly passed",
    )
    return _with_features(_read("wine"), story)


def mammography() -> Scored:
    """830 breast masses, where 1 is malignant (49%). The scores are physicians' BI-RADS ratings.

    A rating runs from 1 (benign) to 5 (highly suggestive of malignancy); `y_pred` flags 4 or more.

    Source: Mammographic Mass, by Elter and Schulz-Wendtland (2007), from the University of
    Erlangen-Nuremberg, UCI, CC BY 4.0.
    Changes: only the complete records of the 961 are kept, and only their rating and outcome.
    Caveats: 15 ratings (0, 6 and one 55) are off the scale and are left as recorded; drop them with
    `data.take((data.scores >= 1) & (data.scores <= 5))`. These masses had already been found, at
    one institute in 2003 to 2006, so the figures do not measure screening or radiologists in
    general.
    """
    story = Story(
        items="masses",
        positives="malignant masses",
        negatives="benign masses",
        tp="cancer caught",
        fn="cancer missed",
    )
    return Scored(**_scored(_read("mammography"), threshold=4), story=story)


def credit() -> ScoredWithFeatures:
    """1,000 loans, where 1 went bad (30%). Models: "logistic", "forest" and "naive Bayes".

    Its documentation sets the costs: 5 for accepting a bad loan, 1 for refusing a good one.
    `features` has 61 unscaled columns, so put a StandardScaler before a logistic regression.

    Source: Statlog (German Credit Data), by Hofmann (1994), UCI, CC BY 4.0.
    Changes: each category has a 0/1 column of its own, and our models' scores are added.
    Caveats: the loans date from 1973 to 1975, and bad ones were heavily oversampled. The codebook
    has known errors, which Grömping (2019) corrected as South German Credit. So do not interpret
    the features or use them for fairness.
    """
    story = Story(
        items="loans",
        positives="bad loans",
        negatives="good loans",
        tp="bad loan refused",
        fp="good loan refused",
        fn="bad loan accepted",
        tn="good loan accepted",
    )
    return _with_features(_read("credit"), story)


def census() -> ScoredWithGroups:
    """10,000 people, where 1 has an income over $50,000 (24%), in the groups "men" and "women".

    Models: "logistic" and "naive Bayes".

    Source: Adult, by Becker and Kohavi (1996), from 1994 US census data, UCI, CC BY 4.0.
    Changes: a random sample of the 32,561 training records, scored by models fitted on the rest.
    Caveats: the categories, including two for sex, and the pay gaps are those of 1994. The survey's
    weights are ignored, so shares are not estimates for the population. The models saw sex and
    race. The label records income, not merit.
    """
    story = Story(
        items="people",
        positives="high earners",
        negatives="lower earners",
        tp="high earner found",
        fp="wrongly picked",
        fn="high earner missed",
        tn="rightly left out",
    )
    columns = _read("census")
    return ScoredWithGroups(**_scored(columns), story=story, groups=columns["group"])


def page_blocks() -> Sample:
    """5,472 blocks of scanned pages in five classes (90% "text"), and a logistic model's labels.

    Source: Page Blocks Classification, by Malerba (1995), UCI, CC BY 4.0.
    Changes: one of the 5,473 blocks is missing, the classes have names in place of numbers, and our
    model's predictions replace the measurements.
    Caveats: the blocks come from only 54 documents, and just 28 are pictures. Some descriptions
    of this set exchange the names "picture" and "graphic"; our "picture" is class 3, the large and
    dark blocks.
    """
    columns = _read("page_blocks")
    return Sample(
        y_true=np.array([BLOCKS[int(number)] for number in columns["y_true"]]),
        y_pred=np.array([BLOCKS[int(number)] for number in columns["y_pred"]]),
        in_test=columns["in_test"] == "1",
        story=Story(items="blocks"),
    )


def digits() -> SampleWithImages:
    """1,797 handwritten digits as 8 × 8 `images` (0 to 16), and a logistic model's labels.

    Source: Optical Recognition of Handwritten Digits, by Alpaydin and Kaynak (1998), UCI,
    CC BY 4.0.
    Changes: only the original's test set, as in scikit-learn, with our model's predictions added.
    Caveats: 13 people wrote them all, and the model had seen other digits by the same writers. It
    would probably do worse on a stranger's writing.
    """
    columns = _read("digits")
    pixels = np.array([[int(pixel, 17) for pixel in image] for image in columns["pixels"]])
    return SampleWithImages(
        y_true=columns["y_true"].astype(int),
        y_pred=columns["y_pred"].astype(int),
        in_test=columns["in_test"] == "1",
        story=Story(items="digits"),
        images=pixels.reshape(-1, 8, 8),
    )


def vowels() -> UnsplitWithSpeakers:
    """990 recordings of 11 English vowels (0 to 10). Each of 15 `speakers` has six of each vowel.

    `features` has 10 measurements of each sound. There is no model: fit one, and split by speaker.

    Source: Connectionist Bench (Vowel Recognition, Deterding Data), by Deterding, Niranjan and
    Robinson, with speakers' numbers added by Turney, UCI, CC BY 4.0.
    Changes: the measurements are multiplied by 100 and rounded. The speakers' sex and the original
    split are dropped.
    Caveats: a speaker's six recordings of a vowel are very alike, so a random split misleads more
    here than in most data. All the speech is British English.
    """
    columns = _read("vowels")
    return UnsplitWithSpeakers(
        y_true=columns["y_true"].astype(int),
        story=Story(items="recordings"),
        speakers=columns["speaker"].astype(int),
        **_features(columns),
    )


def bikes() -> Unsplit:
    """730 days of bicycle rentals in Washington, DC, in time order, where 1 is a busy day (62%).

    The first 365 rows are 2011, and the rest 2012. `features` has the weather (1 is clear, 2 misty
    and 3 wet) and the temperature. There is no model: fit one, and split by time.

    Source: Bike Sharing, by Fanaee-T and Gama ("Event labeling combining ensemble detectors and
    background knowledge", Progress in Artificial Intelligence, 2013), from Capital Bikeshare, UCI,
    CC BY 4.0.
    Changes: a day with 4,000 rentals or more counts as busy. Only two features are kept, and the
    temperature is rounded. 29 February 2012 is missing. Our source relabels the years as 2018 and
    2019, so no dates are kept, only the order of the rows.
    Caveats: rentals grew by about two thirds from one year to the next. The temperature was
    rescaled by others, so take it as warmer or colder, and not as exact degrees.
    """
    columns = _read("bikes")
    return Unsplit(
        y_true=columns["y_true"].astype(int),
        story=Story(items="days", positives="busy days", negatives="quiet days"),
        **_features(columns),
    )


def _read(name: str) -> Columns:
    text = (files("metricslab.datasets") / "csv" / f"{name}.csv").read_text(encoding="utf-8")
    columns = zip(*csv.reader(text.splitlines()), strict=True)
    return {column[0]: np.array(column[1:]) for column in columns}


def _family(columns: Columns, prefix: str) -> Columns:
    """The columns of numbers whose names start with this prefix."""
    return {
        name.removeprefix(prefix): column.astype(float)
        for name, column in columns.items()
        if name.startswith(prefix)
    }


def _scored(columns: Columns, threshold: float = 0.5) -> dict[str, Any]:
    models = _family(columns, "score:")
    scores = next(iter(models.values()))
    return {
        "y_true": columns["y_true"].astype(int),
        "y_pred": predict(scores, threshold),
        "in_test": columns["in_test"] == "1",
        "scores": scores,
        "threshold": threshold,
        "models": models,
    }


def _features(columns: Columns) -> dict[str, Any]:
    features = _family(columns, "feature:")
    return {"features": np.column_stack(list(features.values())), "feature_names": tuple(features)}


def _with_features(columns: Columns, story: Story) -> ScoredWithFeatures:
    return ScoredWithFeatures(**_scored(columns), **_features(columns), story=story)
