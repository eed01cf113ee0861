"""Links to lessons, which an instructor's course may leave out."""

import re
from collections.abc import Callable

COURSE_FOLDER = ".course"  # in a learner's folder, it holds the instructor's course
_IN_MARKDOWN = re.compile(r"\[(?P<words>[^\[\]]+)\]\((?P<file>\w+\.ipynb)[^)]*\)")
_IN_HTML = re.compile(r'<a href="(?P<file>\w+\.ipynb)[^>]*>(?P<words>[^<]*)</a>')


def only_linked_to(is_given: Callable[[str], bool], text: str) -> str:
    """A link to any other notebook becomes its words, which say where a lesson can be found."""

    def kept(link: re.Match[str]) -> str:
        if is_given(link["file"]):
            return link[0]
        is_by_name = re.fullmatch(r"[Ll]esson\s\d+|primer", link["words"])
        return link["words"] + (" of the full course" if is_by_name else "")

    return _IN_HTML.sub(kept, _IN_MARKDOWN.sub(kept, text))
