"""What the licences of the site's parts ask it to say."""

from pathlib import Path

from website import npm, python_runtime

_ROOT = npm.HERE.parent


def text(work: Path) -> str:
    ours = {"metricslab": "\n".join((_ROOT / n).read_text("utf-8") for n in ("LICENSE", "NOTICE"))}
    licences = ours | npm.licences(work) | python_runtime.licences(work)
    return "\n\n".join(f"{'=' * 80}\n{name}\n\n{words}" for name, words in licences.items())
