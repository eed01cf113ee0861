"""An answer is read as its writer meant it, or is not marked. It is never another number."""

from fractions import Fraction
from random import Random

import pytest

from metricslab.checking import Choice, Condition, Goal, Number, journal
from metricslab.exercises import catalog

ZEROS = [0x30, 0x660, 0x6F0, 0x966, 0x9E6, 0xE50, 0xFF10]  # Latin, Arabic, Devanagari, Thai...
INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\ufeff\u00ad"
LABELS = ["", "", "Precision: ", "answer = ", "F1 = ", "It is ", "about ", "≈ ", "recall at 0.5: "]
ENDINGS = ["", "", ".", "?", " (rounded)", " (2 dp)", ", I think", " # mine", "\n"]
UNITS = ["", " people", " false alarms", " euros", " €", " in total", " of them"]


def asking_for(value):
    return Number("n", "What is it?", data=value, answer=lambda value: value)


def a_share(random):
    whole = random.randint(3, 400)
    part = random.randint(whole // 10 + 1, whole - 1)
    value = part / whole
    decimal, percent = f"{value:.{random.randint(2, 6)}f}", f"{100 * value:.1f}"
    numbers = [decimal, decimal.replace(".", ","), decimal.replace(".", "·"), f"{percent}%"]
    numbers += [f"{percent} per cent", f"{percent.replace('.', ',')} %", f"np.float64({value})"]
    sums = [f"{part}/{whole}", f"{part} of {whole}", f"{part} out of the {whole} flagged"]
    sums += [f"{part} ÷ ({part} + {whole - part})", f"1 − {whole - part}/{whole}"]
    number, sum_ = random.choice(numbers), random.choice(sums)
    forms = [number, sum_, f"{decimal} ({sum_})", f"{sum_} = {number}", f"{sum_} ({percent}%)"]
    return value, random.choice([*forms, f"{value:.3f}   {part} of {whole}", f"| {number} |"])


def a_count(random):
    value = random.randint(2, 10 ** random.randint(1, 6))
    grouped = f"{value:,}".replace(",", random.choice([",", ".", " ", "\u202f", "'"]))
    forms = [str(value), grouped, f"{value}.0", f"{value} of {2 * value}", f"{value} (50%)"]
    forms += [f"{value - 1} + 1 = {value}", f"{value} ({value - 1} + 1)", f"{value}/0.1*0.1"]
    return value, random.choice([*forms, grouped + random.choice(UNITS), f"${grouped}"])


def as_pasted(text, random):
    """Any script's digits, with invisible marks anywhere."""
    zero = random.choice(ZEROS)
    characters = [chr(zero + int(one)) if one.isdigit() else one for one in text]
    for _ in range(random.randint(0, 2)):
        characters.insert(random.randint(0, len(characters)), random.choice(INVISIBLE))
    return "".join(characters)


@pytest.mark.parametrize("draw", [a_share, a_count])
def test_a_right_value_passes_in_any_form_and_in_no_form_for_another(draw):
    random = Random(0)
    for _ in range(1500):
        value, form = draw(random)
        text = as_pasted(random.choice(LABELS) + form + random.choice(ENDINGS), random)
        assert asking_for(value).mark(text).status == "correct", (value, text)
        other = value + 1 if isinstance(value, int) else value / 2
        verdict = asking_for(other).mark(text)
        assert (verdict.status, verdict.is_attempt) == ("wrong", True), (other, text)


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (2 / 3, ["0.67 (6/9)", "0.67(6/9)", "0.67 (= 6/9)", "0·67", "66·7%", "0.(6)", "66⅔%"]),
        (
            2 / 3,
            [
                "66 2/3 %",
                "\u0660\u066b\u0666\u0667",
                "**0.67**",
                r"$\frac{6}{9}$",
                "array([0.67])",
                "two-thirds",
            ],
        ),
        (
            2 / 3,
            ["zero point six seven", "TP/(TP+FP) = 6/9", "2PR/(P+R) = 0.67", "6/9*100 = 66.7%"],
        ),
        (2 / 3, ["precision  0.667  0.354 to 0.879  6 of 9", "0.667 (6 TP, 3 FP)", "P - 0.67"]),
        (2 / 3, ["6 true positives out of 9", "3 are wrong, so 6/9", "0.67 because 3 are wrong"]),
        (10, ["0.125 of 80", ".125 of 80", "an eighth of 80", "12.5% of 80", "2·5"]),
        (1_500_000, ["1,5 million", "15,00,000", "one million five hundred thousand", "1500k"]),
        (2500, ["two thousand five hundred", "twenty-five hundred", "2.5k"]),
        (124, ["a hundred and twenty-four", "124.000", "124x", "124 times as many"]),
        (411.5, ["411,50 €", "EUR 411.5"]),
        (1200.5, ["1.200,5", "1,200.5"]),
        (4.2, ["4.2 points"]),
        (0.042, ["4.2 points", "4.2 percentage points", "0.042 points"]),
        (19.0, ["19 to 1", "19:1"]),
        (-0.25, ["MCC is negative 0.25", "minus a quarter"]),
        (0.25, ["0.5(1-0.5)"]),
        (4 / 7, ["1,333 / (1 + 1,333)"]),
    ],
)
def test_what_people_type(value, texts):
    assert [text for text in texts if asking_for(value).check(text).status != "correct"] == []


@pytest.mark.parametrize(
    "text",
    [
        *["not 5", "less than 5", "over 5", "5 or 6", "5 to 6", "5 ± 1", "5!", "5 squared"],
        *["5 dozen", "5 Mio", "5m", "5 тысяч", "5万", "5p", "square root of 5", "five five"],
        *["1/5 million", "5 and a half thousand", "5 (3+4)", "0.5(6)", "6 - 1 out of 9", "5 = 6"],
        *["2 thousand five hundred", "ml.wilson_interval(6, 5", "2m or 5"],
    ],
)
def test_what_may_mean_another_number_is_not_marked(text, progress_file):
    assert str(asking_for(5).check(text)).startswith("Not marked yet.")
    assert not progress_file.exists()


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        (
            "reliability_dot_height",
            [(0.85, 0.48), "(0.85, 0.48)", "(0.85,0.48)", "(0.85, 100/208)"],
        ),
        ("reliability_dot_height", ["0,48", "0.48, I think", "100 / (100 + 108)"]),
        ("repair_by_hand", ["| 0.2 | 0.25 | 0.5 | 3 | 0.75 |", "0.25 -> 0.5 -> 3 -> 0.75"]),
        ("poi_fp", ["3 people (2, 7, 11)"]),
    ],
)
def test_a_row_of_the_lessons_own_table_is_read_by_its_last_cell(id, answers):
    assert [one for one in answers if catalog()[id].check(one).status != "correct"] == []


def test_a_pair_is_no_answer_where_the_question_shows_none():
    assert not catalog()["poi_precision"].check("(0.75, 0.67)").is_attempt


def test_a_restatement_shows_what_was_counted():
    verdict = catalog()["poi_precision"].check("0.75 (15/20)")
    assert verdict.mistakes == ("accuracy for precision",)


@pytest.mark.parametrize("answer", [1 / (0.05 * 0.05) / 0.2, "1/(0.05*0.05)/0.2", Fraction(2000)])
def test_float_error_does_not_spoil_a_setting(answer, progress_file):
    exactly = Condition(lambda size: size == 2000, "No.", fails_on=1)
    assert Goal("g", "?", conditions=[exactly], example=2000).check(answer).status == "correct"
    assert journal.read(progress_file).records[0].answer == "2000.0"


def test_an_option_with_invisible_marks_is_that_option():
    choice = Choice("c", "?", options=["up", "down"], answer="up")
    assert choice.check("\u202au\u200bp\u202c").status == "correct"
