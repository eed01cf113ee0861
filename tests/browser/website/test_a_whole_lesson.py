"""Lesson 04, from its first question to its last, by each way of pointing."""

import pytest
from browser.reading import ROOT, point_in, swipe
from browser.website.learner import VERDICT, button, cell_with, download, events, exercise
from playwright.sync_api import expect
from website_session import LAPTOP, PHONE


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, target):
        target.click()

    choose = enter = press

    def drag(self, slider, share):
        slider.scroll_into_view_if_needed()
        self.page.mouse.move(*point_in(slider, 0.5))
        self.page.mouse.down()
        self.page.mouse.move(*point_in(slider, share), steps=5)
        self.page.mouse.up()


class Finger(Mouse):
    def press(self, target):
        target.tap()

    choose = enter = press

    def drag(self, slider, share):
        slider.evaluate("slider => slider.scrollIntoView({ block: 'center' })")
        swipe(self.page, point_in(slider, 0.5), point_in(slider, share))


class Keyboard(Mouse):
    """Gets everywhere with Tab and Shift+Tab, so a trap or an unreachable control fails."""

    def enter(self, target):
        where = """target => {
            const here = document.activeElement;
            if (here === target || (target.type === "radio" && here.name === target.name
                && here.form === target.form)) return "";
            return here.compareDocumentPosition(target) & 4 ? "Tab" : "Shift+Tab";
        }"""
        for _ in range(150):
            if not (key := target.evaluate(where)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {target}")

    def press(self, target):
        self.enter(target)
        self.page.keyboard.press("Enter")

    def choose(self, option):
        self.enter(option)
        for key in ["Space", *["ArrowDown"] * 4]:
            if not option.is_checked():
                self.page.keyboard.press(key)

    def drag(self, slider, share):
        self.enter(slider)
        for _ in range(round(100 * share) - 50):
            self.page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("kind", [Mouse, Keyboard, Finger])
def test_a_lesson_with_its_slips(visit, kind, tmp_path):
    is_phone = kind is Finger
    visitor = visit(PHONE if is_phone else LAPTOP, has_touch=is_phone, is_mobile=is_phone)
    page = visitor.open("04_thresholds")
    hand = kind(page)

    def type_over(label, target, text):
        hand.enter(exercise(page, label).locator(target).first)
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text)
        page.keyboard.press("Escape")
        hand.press(button(exercise(page, label), "Check"))
        return expect(exercise(page, label).locator(VERDICT))

    box, editor = "input[type=text]", ".cm-content"
    type_over("4.1", box, "7/9").to_contain_text("which is precision")
    hand.press(button(exercise(page, "4.1"), "Hint"))
    expect(exercise(page, "4.1")).to_contain_text("Recall is a share of the real POIs")
    type_over("4.1", box, "35%").to_contain_text("Correct")
    type_over("4.2", box, "6").to_contain_text("Correct")
    # Enter indents the body by itself.
    function = "def predict(scores, threshold):\nreturn [int(s {} threshold) for s in scores]"
    type_over("4.3", editor, function.format(">")).to_contain_text("Not yet")
    type_over("4.3", editor, function.format(">=")).to_contain_text("Correct")
    uses_it = cell_with(page, "ex.write_predict.use")
    expect(uses_it).to_contain_text("This uses your predict().")

    hand.choose(page.get_by_role("group", name="Predict first").get_by_label("Undefined"))
    explorer = page.locator(ROOT)
    hand.drag(explorer.get_by_role("slider"), 0.8)
    expect(explorer.locator('[data-cell="tp"]')).to_have_text("3")
    expect(explorer).to_contain_text("✓ Met")
    hand.press(page.locator("summary").filter(has_text="What happened"))
    expect(page.locator(".metricslab-prediction")).to_contain_text("You predictedUndefined")
    hand.press(button(exercise(page, "4.4"), "Hand in the explorer"))
    expect(exercise(page, "4.4").locator(VERDICT)).to_contain_text("Correct")
    type_over("4.5", box, "0.3").to_contain_text("Correct")
    for blank in exercise(page, "4.6").locator("fieldset").all():
        hand.choose(blank.get_by_label("never rises"))
    hand.press(button(exercise(page, "4.6"), "Check"))
    type_over("4.7", editor, "answer = (0.66, 0.78)").to_contain_text("Correct")
    hand.press(button(exercise(page, "4.8"), "Solution"))
    expect(exercise(page, "4.8")).to_contain_text("Solution.")
    body = "return ml.confusion_matrix(y, ml.predict(s, t)).table"
    type_over("4.8", editor, f"def table_at(y, s, t):\n{body}").to_contain_text("Correct")
    hand.enter(page.get_by_label("Your answer, in your own words"))
    page.keyboard.type("Lower the threshold.")

    expect(page.locator(".solved:visible")).to_have_count(8)
    expect(page.locator('#contents [aria-current="page"] .tally')).to_have_text("✓")
    assert events(download(page, tmp_path))[:3] == [
        ("warm_up_recall", event) for event in ("wrong", "hint", "correct")
    ]
