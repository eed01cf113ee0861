"""The chosen columns become `report`'s arguments, or a message in the user's own terms."""

import numpy as np
import pytest

from metricslab.files import OptionError, read_predictions_file


def arguments(columns, separator=",", **options):
    """`columns` has each column's cells with | between them. Each serves as its own name says."""
    rows = zip(*([name, *cells.split("|")] for name, cells in columns.items()), strict=True)
    text = "\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)
    chosen = {name: name for name in columns} | options
    return read_predictions_file(text.encode()).arguments(**chosen)


def values(column):
    return np.asarray(column).tolist()


@pytest.mark.parametrize(
    ("cells", "separator", "expected"),
    [
        ("1,234|0,5|7", ";", [1.234, 0.5, 7]),
        ("1,234|0.5|7", ",", [1234, 0.5, 7]),
        ("1.234|2.345|7", ",", [1.234, 2.345, 7]),
        ("0.234|2.345|7", ";", [0.234, 2.345, 7]),
        ("0,234|0,345|1,000", ";", [0.234, 0.345, 1]),
        ("1.234,5|1.234|−2", ";", [1234.5, 1234, -2]),
        ("1\u00a0234,5|1'000|,5", ";", [1234.5, 1000, 0.5]),
        ("1,5E-03|0,5|+2", ";", [0.0015, 0.5, 2]),
        ("0,5|0.25|1e2", ";", [0.5, 0.25, 100]),
    ],
)
def test_numbers(cells, separator, expected):
    assert values(arguments({"truth": "1|0|1", "score": cells}, separator)["scores"]) == expected


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ("950|1,234|7", "'1,234' could be 1.234 or 1234"),
        ("950|1.234|7", "'1.234' could be 1.234 or 1234"),
        ("5%|50|7%", "'50' has no percent sign"),
        ("0.5|| ", "the cell is empty, like 1 more"),
        *((f"0.5|{cell}|0.2", f"'{cell}' is not a number") for cell in ("NaN", "inf", "1e999")),
        *((f"0.5|{cell}|0.2", f"'{cell}' is not a number") for cell in ("1_0", "#DIV/0!", ".")),
    ],
)
def test_a_score_that_cannot_be_read(cells, message):
    with pytest.raises(ValueError, match=f"^Line 3, column 'score': {message}"):
        arguments({"truth": "1|0|1", "score": cells}, ";")


@pytest.mark.parametrize(
    ("truth", "predicted", "asked", "really", "flagged"),
    [
        ("1|0|0", "1|1|0", None, [1, 0, 0], [1, 1, 0]),
        ("1|0|0", "1.0|1.0|0.0", "1", [1, 0, 0], [1, 1, 0]),
        ("1|0|0", "1|1|0", "0", [0, 1, 1], [0, 0, 1]),
        ("1|-1|-1", "+1|1|-1", None, [1, 0, 0], [1, 1, 0]),
        ("TRUE|FALSE|false", "1|1|0", None, [1, 0, 0], [1, 1, 0]),
        ("TRUE|FALSE|FALSE", "True|True|False", "false", [0, 1, 1], [0, 0, 1]),
        ("0|0|0", "0|0|0", "1", [0, 0, 0], [0, 0, 0]),
        ("007|7|7", "007|007|7", "7", [0, 1, 1], [0, 0, 1]),
        ("0|1|2+", "0|2+|2+", "2+", [0, 0, 1], [0, 1, 1]),
    ],
)
def test_the_positive_class(truth, predicted, asked, really, flagged):
    found = arguments({"truth": truth, "predicted": predicted}, positive=asked)
    assert [label == found["positive"] for label in values(found["y_true"])] == really
    assert [label == found["positive"] for label in values(found["y_pred"])] == flagged


def test_labels_stay_as_typed_but_for_control_characters():
    found = arguments({"truth": "007|=1+1|<b>|a\x1b[2J", "predicted": "007|007|<b>|<b>"})
    assert values(found["y_true"]) == ["007", "=1+1", "<b>", r"a\x1b[2J"]
    assert found["positive"] is None


@pytest.mark.parametrize(
    ("truth", "positive", "positives", "negatives"),
    [
        ("1|0|0", None, "= 1", "= 0"),
        ("yes|no|no", "yes", "= yes", "= no"),
        ("yes|no|on", "yes", "= yes", "= no or on"),
        ("1|1|1", None, "= 1", "other than 1"),
    ],
)
def test_the_story_is_in_the_files_words(truth, positive, positives, negatives):
    story = arguments({"truth": truth, "score": ".1|.2|.3"}, positive=positive)["story"]
    assert story.positives == f"rows with truth {positives}"
    assert story.negatives == f"rows with truth {negatives}"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [("0,5|1|0", [0.5, 1, 0]), ("700|650|300", [700, 650, 300]), ("TRUE|TRUE|FALSE", [1, 1, 0])],
)
def test_a_rival_gives_scores_or_classes_and_both_models_are_named(cells, expected):
    found = arguments({"truth": "1|0|1", "score": ".1|.2|.3", "against": cells})
    assert values(found["against"]) == expected
    assert (found["scores"].name, found["against"].name) == ("score", "against")


def test_clusters_are_told_apart_as_text():
    ids = "7|007| 7|7.0|12345678901234567891|12345678901234567892"
    found = arguments({"truth": "1|0|1|0|1|0", "score": "1|2|3|4|5|6", "clusters": ids})
    assert values(found["clusters"]) == [0, 1, 0, 0, 2, 3]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"truth": "1||0"}, "Line 3, column 'truth': the cell is empty"),
        ({"truth": "yes|NA|no"}, "Line 3, column 'truth': 'NA' marks a missing value"),
        ({"truth": "1|O|0"}, "Line 3, column 'truth': 'O' is neither '0' nor '1'"),
        ({"truth": "1|0|23"}, "Line 4, column 'truth': '23' is neither '0' nor '1'"),
        ({"truth": "ham|spam|Ham"}, "Line 4, column 'truth': 'Ham' differs from 'ham'"),
        ({"truth": "ham|spam|ham."}, "Line 4, column 'truth': 'ham.' differs from 'ham'"),
        ({"truth": "ham|spam|\uff48am"}, "Line 4, column 'truth': '.am' differs from 'ham'"),
        ({"truth": "a|b|c", "predicted": "a|B|c"}, "Line 3, column 'predicted': 'B' differs"),
        ({"predicted": "yes|no|no"}, "Line 2, column 'predicted': 'yes' is not a label of"),
        ({"groups": "a| |b"}, "Line 3, column 'groups': the cell is empty"),
        ({"groups": "f|F|m"}, "Line 3, column 'groups': 'F' differs from 'f'"),
        ({"clusters": "a|b|NaN"}, "Line 4, column 'clusters': 'NaN' marks a missing value"),
    ],
)
def test_a_wrong_label_is_named_by_line_and_column(columns, message):
    with pytest.raises(ValueError, match=message):
        arguments({"truth": "1|0|1", "score": ".1|.2|.3"} | columns)


@pytest.mark.parametrize(
    ("options", "option", "message"),
    [
        ({"truth": "y"}, "score", "scores or predictions"),
        ({"truth": "word", "score": "p"}, "positive", "column 'word' are 'no' and 'yes'"),
        ({"truth": "y", "score": "p", "positive": "2"}, "positive", "No row has the label '2'"),
        ({"truth": "y", "predicted": "p"}, "score", "'0.5' looks like a score"),
        ({"truth": "y", "predicted": "id"}, "score", "look like scores"),
        ({"truth": "p", "score": "y"}, "truth", "'0.5' looks like a score"),
        ({"truth": "id", "score": "p"}, "truth", "1,001 different values"),
        ({"truth": "y", "predicted": "y"}, "predicted", "already the truth"),
        ({"truth": "y", "score": "p", "groups": "id"}, "clusters", "1,000 groups"),
        ({"truth": "wrod", "score": "p"}, "truth", "Did you mean 'word'"),
        ({"truth": "y", "score": "zzz"}, "score", "The columns are 'id', 'y', 'word'"),
        ({"truth": "y", "score": "twin"}, "score", "2 columns are named 'twin'"),
    ],
)
def test_a_wrong_choice_points_at_the_option_that_mends_it(options, option, message):
    rows = "".join(f"{n},{n % 2},{('no', 'yes')[n % 2]},0.5,1,2\n" for n in range(1001))
    file = read_predictions_file(f"id,y,word,p,twin,twin\n{rows}".encode())
    with pytest.raises(OptionError, match=message) as raised:
        file.arguments(**options)
    assert raised.value.option == option
