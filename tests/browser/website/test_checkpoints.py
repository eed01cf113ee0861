"""A checkpoint on the website, across a reload."""

from types import SimpleNamespace

from browser.checkpoint_steps import answer_in_turn, finish
from browser.website.learner import button, download, events
from playwright.sync_api import expect


def test_a_checkpoint_goes_on_after_a_reload_and_leads_to_what_to_revisit(visit, axe, tmp_path):
    page = visit().open("checkpoints")
    form = page.locator("#checkpoint-1-after .metricslab-form")
    button(form, "Start").click()
    answer_in_turn(form, range(1, 6), wrongly=[1])
    expect(form).to_contain_text("Question 6 of 12")

    page.reload()
    button(form, "Back").click()
    expect(form).to_contain_text("Question 5 of 12")
    page.keyboard.press("Enter")
    answer_in_turn(form, range(6, 13))
    finish(form)
    expect(form).to_contain_text("11 of 12 right")
    form.get_by_text("Question 1: wrong").click()
    expect(form.get_by_text("Solution.")).to_be_visible()
    assert axe(SimpleNamespace(page=page), "#checkpoint-1-after") == []
    marks = [event for _, event in events(download(page, tmp_path)) if event != "draft"]
    assert marks == ["wrong"] + ["correct"] * 11

    page.reload()
    form.get_by_role("link", name="practise it").click()
    expect(page.locator(":target").get_by_role("button", name="Next question")).to_be_in_viewport()
    expect(page.locator(".metricslab-progress")).to_contain_text("Part I after, 11 of 12")
