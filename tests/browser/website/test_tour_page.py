"""The tour, on a phone where Python cannot start."""

from browser.website.learner import VERDICT, answer, button, exercise
from playwright.sync_api import expect
from website_session import PHONE


def test_the_whole_tour_answers_back_with_no_python_and_shows_no_code(visit, host):
    host.refused = "python/wasm"
    page = visit(PHONE).open("tour")
    expect(page.locator("main pre, main code, main .scratch")).to_have_count(0)

    expect(answer(exercise(page, "T.1"), "6/10")).to_contain_text("which is precision")
    expect(answer(exercise(page, "T.1"), "8/20")).to_contain_text("that are spam")
    expect(answer(exercise(page, "T.1"), "6/8")).to_contain_text("Correct")

    page.get_by_label("Both", exact=True).check()
    slider = page.get_by_role("slider")
    slider.press("Home")
    expect(page.get_by_text("8 caught, out of 20 flagged", exact=True)).to_be_visible()
    page.get_by_text("What happened: open it").click()
    expect(page.get_by_text("Only recall.").first).to_be_visible()

    goal = exercise(page, "T.2")
    for threshold, reply in [("60", "still flags 2 good emails"), ("70", "Correct")]:
        slider.fill(threshold)
        button(goal, "Hand in the explorer").click()
        expect(goal.locator(VERDICT)).to_contain_text(reply)

    airport = exercise(page, "T.3")
    airport.get_by_label("recall", exact=True).check()
    for threshold, reply in [("high", "flags fewer bags"), ("low", "Correct")]:
        airport.get_by_label(threshold, exact=True).check()
        button(airport, "Check").click()
        expect(airport.locator(VERDICT)).to_contain_text(reply)

    page.locator("main").get_by_role("link", name="00 · Start here").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Start here")
