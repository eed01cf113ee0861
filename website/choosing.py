"""The pages on which metric to use."""

from website.blocks import Page


def pages() -> list[Page]:
    return []
