"""The colours that marks name, on a light page and on a dark one."""

from metricslab.core.palette import INK, MUTED, OUTCOME_COLOURS, RULE, SERIES_COLOURS

# Lines and bars that are not outcomes keep clear of the outcomes' blue, orange and red.
SERIES = ("purple", "green", "pink", "olive", "teal", "brown")

LIGHT = {
    **OUTCOME_COLOURS,
    "paper": "#FFFFFF",
    "wash": "#F3F5F7",
    "rule": RULE,
    "muted": MUTED,
    "ink": INK,
    # The outcomes again, dark enough to read as text.
    "tp-text": "#00649E",
    "fp-text": "#936300",
    "fn-text": "#B92822",
    "tn-text": MUTED,
    "purple": SERIES_COLOURS[0],
    "green": "#007A5A",
    "pink": "#B5367F",
    "olive": "#6B7000",
    "teal": "#00747F",
    "brown": "#85553A",
}

DARK = {
    **OUTCOME_COLOURS,
    "tp": "#2E9BDB",
    "fn": "#F0564F",
    "paper": "#16191D",
    "wash": "#22272D",
    "rule": "#3A424B",
    "muted": "#A9B3BD",
    "ink": "#EEF1F4",
    "tp-text": "#6CBDF0",
    "fp-text": "#F2B93F",
    "fn-text": "#FF8F88",
    "tn-text": "#A9B3BD",
    "purple": "#B79AF5",
    "green": "#45CFA3",
    "pink": "#F28DC4",
    "olive": "#C5CB52",
    "teal": "#5CCBD6",
    "brown": "#D3A284",
}

# How JupyterLab, VS Code and Colab each say that the page is dark.
_DARK_PAGE = ':is([data-jp-theme-light="false"], .vscode-dark, html[theme="dark"])'


def colour_rules() -> str:
    """Both sets of colours as CSS variables."""

    def rule(page: str, scheme: str, colours: dict[str, str]) -> str:
        variables = "".join(f"--ml-{name}:{colour};" for name, colour in colours.items())
        return f"{page} .metricslab-explorer{{color-scheme:{scheme};{variables}}}\n"

    return rule("", "light", LIGHT) + rule(_DARK_PAGE, "dark", DARK)
