"""Where the pickers for a visitor's file start, and which of them is told of a fault."""

import pytest

from website.kernel.own_data import OwnData


def opened(text, action="set_up", **choices):
    request = {"action": action, "own_file": {"name": "mine.csv", "number": 1}}
    return OwnData().answer(request | {"choices": choices}, text.encode)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y_pred,y_true\n0,1\n1,0", {"truth": "y_true", "predicted": "y_pred", "positive": "1"}),
        ("predicted_label,label\na,b\nb,a", {"truth": "label", "predicted": "predicted_label"}),
        ("class,Actual,prob\n3,no,0.1\n1,yes,0.7", {"truth": "Actual", "score": "prob"}),
        (
            "y,pred,score\nFALSE,0,0.1\nTRUE,1,0.7",
            {"truth": "y", "score": "score", "positive": "TRUE"},
        ),
        (
            "label,prediction\n0,0.25\n1,0.75",
            {"truth": "label", "score": "prediction", "positive": "1"},
        ),
        ("target,score\n1,0.2\n2,0.7", {"truth": "target", "score": "score"}),
        ("id,churn,value\n1,0,0.2\n2,1,0.7", {}),
    ],
)
def test_the_pickers_start_only_where_the_file_leaves_no_doubt(text, expected):
    values = {name: picker["value"] for name, picker in opened(text)["pickers"].items()}
    assert {name: value for name, value in values.items() if value} == expected


def test_any_of_many_classes_can_be_the_positive_one():
    reply = opened("\n".join(["label,pred", *(f"{n},{n}" for n in range(10, 60))]))
    assert reply["pickers"]["predicted"]["value"] == "pred"
    offered = [text for _, text in reply["pickers"]["positive"]["options"]]
    assert offered == ["Each in turn", *map(str, range(10, 60))]


@pytest.mark.parametrize(
    ("choices", "picker"),
    [
        ({"groups": "gaps"}, "groups"),
        ({"against": "gaps"}, "against"),
        ({"predicted": "rival"}, "predicted"),
        ({"predicted": "word"}, "predicted"),
        ({"against": "truth"}, "against"),
        ({"positive": "7"}, "positive"),
        ({"fp_cost": "-1", "fn_cost": "2"}, "fp_cost"),
        ({"fn_cost": "2"}, "fp_cost"),
        ({"threshold": "nan"}, "threshold"),
    ],
)
def test_a_fault_goes_to_its_own_picker(choices, picker):
    text = "truth,score,rival,gaps,word\n1,0.9,0.5,1,a\n0,0.2,0.4,,b\n1,0.6,0.3,0,b"
    assert opened(text, **choices)["problem"]["picker"] == picker


@pytest.mark.parametrize(
    ("text", "choices", "picker"),
    [
        ("truth,pred\na,b\nb,b\nc,c", {"fp_cost": "1", "fn_cost": "2"}, "positive"),
        ("truth,pred,other\n2,2,1\n0,1,0\n1,1,0", {"against": "other", "positive": "2"}, "against"),
    ],
)
def test_what_the_report_refuses_is_told_without_pythons_keywords(text, choices, picker):
    problem = opened(text, "report", **choices)["problem"]
    assert problem["picker"] == picker
    assert "=" not in problem["text"]
