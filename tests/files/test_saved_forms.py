"""A file as people save it reads like a clean one, and nothing is left out in silence."""

import io
import tracemalloc
import zipfile

import numpy as np
import pandas as pd
import pytest

from metricslab.files import MAX_BYTES, read_predictions_file

CLEAN = "churn,p,région\n1,0.9,Île\n0,0.25,Nord\n1,0.57,Nord\n0,0.125,Île\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
HEADER, *ROWS = CLEAN.splitlines()
FRAME = pd.read_csv(io.StringIO(CLEAN))


def read(text):
    return read_predictions_file(text if isinstance(text, bytes) else text.encode())


def assert_is_the_clean_table(file):
    found = file.arguments(truth="churn", score="p", groups="région")
    assert file.rows == 4
    assert np.asarray(found["y_true"]).tolist() == [1, 0, 1, 0]
    assert np.asarray(found["scores"]).tolist() == [0.9, 0.25, 0.57, 0.125]
    assert np.asarray(found["groups"]).tolist() == ["Île", "Nord", "Nord", "Île"]


SAME = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": GERMAN.encode("cp1252"),
    "accents stored apart": CLEAN.replace("é", "e\u0301").replace("Î", "I\u0302", 1),
    "a declared separator": "sep=;\r\n" + GERMAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "empty rows at the end": CLEAN + ",,\n\n",
    "capitals in the header": CLEAN.replace(HEADER, HEADER.upper()),
    "pandas' index": FRAME.to_csv(),
    "R's row names": "\n".join([HEADER, *(f'"{n}",{row}' for n, row in enumerate(ROWS, 1))]),
    "spaces round cells": CLEAN.replace(",", " , ").replace("\n", " \n "),
    "spaces round quoted cells": CLEAN.replace("Nord", ' "Nord" '),
    "a separator after every line": CLEAN.replace("\n", ",\n"),
    "a separator after the rows": HEADER + "\n" + ",\n".join(ROWS) + ",",
    "a separator after the header": CLEAN.replace("\n", ",\n", 1),
    "percentages": "churn,p,région\n1,90%,Île\n0,25%,Nord\n1,57%,Nord\n0,12.5 %,Île",
    "one percentage": CLEAN.replace("0.57", "57%"),
    "TRUE and FALSE": CLEAN.replace("\n1", "\nTRUE").replace("\n0", "\nFalse"),
    "WAHR and FALSCH": GERMAN.replace("\n1", "\nWAHR").replace("\n0", "\nFALSCH"),
    "1.0 beside 1": CLEAN.replace("\n1", "\n1.0", 1),
    "apostrophes and semicolons in text": "\n".join(
        [f"{HEADER},note", *(f"{row},'a';'b'" for row in ROWS)]
    ),
}


@pytest.mark.parametrize("form", SAME)
def test_another_form_of_the_same_table(form):
    file = read(SAME[form])
    assert_is_the_clean_table(file)
    assert file.notes == []


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Churn model\n\n" + CLEAN, "line 1, above the column names: 'Churn model'"),
        ("Churn model,,\n,,\n" + CLEAN, "line 1, above"),
        ("Churn, March, final\n" + CLEAN, "line 1, above"),
        ("Modell, März\nStand: 1,5 Jahre\nA, B\n" + GERMAN, "lines 1, 2 and 3, above"),
        ("sep=;\nModell\n" + GERMAN, "line 2, above"),
        (CLEAN.replace("Nord\n", "Nord\n\n , ,\n", 1), "lines 4 and 5, with nothing"),
        (CLEAN.replace("Nord\n", f"Nord\n\ufeff{HEADER}\n", 1), "line 4, with the column names"),
        (CLEAN + "Total,1.845,\n", "line 6, as a total or a remark: 'Total 1.845'"),
        (CLEAN + "\n(4 rows)\n", "line 7, as a total or a remark: '(4 rows)'"),
        (f"```csv\n{CLEAN}```\n", "line 7, as a total or a remark"),
    ],
)
def test_what_is_skipped_is_noted(text, note):
    file = read(text)
    assert_is_the_clean_table(file)
    assert note in " ".join(file.notes)


@pytest.mark.parametrize(
    "text",
    [
        "loss,p\ntotal,0.9\npartial,0.2\ntotal,0.7\n",
        "film,y\nUp,1\nHeat,0\nTotal Recall,1\n",
        ",truth,guess\na,cat,dog\nb,owl,hen\nc,fox,cow\n",
        "0,1\n1,1\n0,1\n0,0\n",
    ],
)
def test_rows_that_only_look_like_a_footer_or_a_header_are_kept(text):
    file = read(text)
    assert (file.rows, file.notes) == (3, [])


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("rows_before", [0, 3000])
def test_short_words_keep_their_accents(encoding, rows_before):
    for word in ["€", "é", "Größe", "ñ", "São", "Œuf", "“x”", "£5–£9", "ÅÄÖ", "µ²", "±§¶"]:
        text = "y,g\n" + "0,a\n" * rows_before + f"1,{word}\n"
        assert word in read(text.encode(encoding)).columns[1].labels
        assert read(f"{word},y\na,1\n".encode(encoding)).columns[0].name == word


@pytest.mark.parametrize("word", ["日本", "да", "نعم", "✅"])
def test_other_scripts(word):
    assert read(f"{word},y\n{word}!,1\n").columns[0].labels == [f"{word}!"]


@pytest.mark.parametrize("table", [CLEAN, GERMAN], ids=["commas", "semicolons"])
@pytest.mark.parametrize("line", [2, 3, 4, 5])
def test_a_short_row_is_refused_wherever_it_is(table, line):
    lines = table.splitlines()
    lines[line - 1] = lines[line - 1].removesuffix("Île").removesuffix("Nord")[:-1]
    with pytest.raises(ValueError, match=f"Line {line} has 2 cells .* line 1 names 3 columns"):
        read("\n".join(lines))


def workbook():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        # Undated, since its bytes name a test, and each worker must collect the same names.
        archive.writestr(zipfile.ZipInfo("xl/workbook.xml"), "<workbook/>")
    return data.getvalue()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.57", "0,57"), "Line 4 has 4 cells .* quotation marks"),
        ("id,y,p\n1,1,0,9\n2,0,0,2\n3,1,0,7\n", "Line 2 has 4 cells"),
        (CLEAN + "1", "Line 6 has 1 cell"),
        (CLEAN.replace("Nord", '"Nord', 1), "Line 3 has a quotation mark that is not closed"),
        (CLEAN.replace("Nord", '"Nord'), "Line 3 has a quotation mark that is not closed"),
        ("\n".join(ROWS), "Line 1 holds values .* Add a line above it"),
        (HEADER, "no rows under the column names on line 1"),
        ("", "empty"),
        (",,\n,,\n", "empty"),
        ("p\n0.5\n0.2\n", "No columns were found"),
        ("a," * 20_001 + "\n" + "1," * 20_001, "more than 20,000 columns"),
        (workbook(), "workbook.*Save it as CSV"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(99), "workbook.*Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_read(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_the_limits():
    for data in (bytes(MAX_BYTES + 1), b"1,0\n" * 10_000_001):
        with pytest.raises(ValueError, match="limit of 250 MB or 10,000,000 lines"):
            read(data)


@pytest.mark.parametrize("rows", [0, 250, 251, 252, 1000])
def test_lines_are_numbered_as_in_an_editor(rows):
    text = 'Title\n\ny,p,note\n1,0.5,"a\nb"\n\n' + "0,0.5,c\n" * rows + "1,oops,d\nTotal,9,\n"
    file = read(text.replace("\n", "\r\n"))
    assert file.rows == rows + 2
    assert "Read lines 4 to 5 as one row" in " ".join(file.notes)
    with pytest.raises(ValueError, match=f"Line {rows + 7}, column 'p': 'oops' is not a number"):
        file.arguments(truth="y", score="p")


def test_the_columns_describe_themselves():
    rows = "".join(f"{n},{'yes' if n == 900 else 'no'},{n / 1000}\n" for n in range(1000))
    index, label, score = read(",y,p\n" + rows).columns
    assert (index.name, index.labels) == ("column 1", None)
    assert (label.labels, label.is_numeric) == (["no", "yes"], False)
    assert (score.examples, score.is_numeric) == (["0.0", "0.001", "0.002"], True)


def test_one_long_label_costs_only_its_own_length():
    data = ("y,p,g\n" + "1,0.5,a\n0,0.5,a\n" * 1000 + "1,0.5," + "x" * 200_000).encode()
    tracemalloc.start()
    groups = read(data).arguments(truth="y", score="p", groups="g")["groups"]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(groups[-1]) == 200_000
    assert peak < 50 * len(data)  # at a fixed width, it would be 7,000 times


def long_file(row="{},{},{}", middle=None):
    """Long enough to be split the quick way. `middle` goes on line 30,002."""
    lines = ["id,y,p", *(row.format(n, n % 2, n / 8) for n in range(60_000))]
    return "\n".join(lines[:30_001] + ([] if middle is None else [middle]) + lines[30_001:])


@pytest.mark.parametrize(
    ("row", "middle", "note"),
    [
        ("{},{},{}", None, ""),
        ('"{}","{}",{}', None, ""),
        ('"{},x",{},{}', None, ""),
        ("r{0},{0},{1},{2}", "id,y,p", "Skipped line 30002, with the column names again."),
        ("{},{},{}", "id,y,p", "Skipped line 30002, with the column names again."),
        ("{},{},{}", " ,,", "Skipped line 30002, with nothing in any cell."),
        ("{},{},{}", "", "Skipped line 30002, with nothing in any cell."),
    ],
)
def test_a_long_file(row, middle, note):
    file = read(long_file(row, middle) + "\nTotal,30000,\n" + ",,\n" * 100_000)
    found = file.arguments(truth="y", score="p")
    assert np.array_equal(found["y_true"], np.arange(60_000) % 2)
    assert np.array_equal(found["scores"], np.arange(60_000) / 8)
    assert " ".join(file.notes[:-1]) == note


@pytest.mark.parametrize(
    ("middle", "message"),
    [
        ("7,1,", "Line 30002, column 'p': the cell is empty"),
        ("7,1\n7,1,0,5", "Line 30002 has 2 cells"),
        ('"7,1",0.5', "Line 30002 has 2 cells"),
        ('"7,1,0.5', "Line 30002 has a quotation mark"),
        ('"7,1,0.5\n8",1,0.5\n9,1,x', "Line 30004, column 'p': 'x'"),
    ],
)
def test_a_fault_deep_in_a_long_file(middle, message):
    with pytest.raises(ValueError, match=message):
        read(long_file(middle=middle)).arguments(truth="y", score="p")
