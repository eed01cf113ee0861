"""Build the course as a static website. It needs the `website` extra, and Node with npm."""

import argparse
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="For a picture in shared links, set METRICSLAB_ADDRESS to where the site will be.",
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder, or an earlier build")
    parser.add_argument(
        "--course",
        metavar="FILE",
        type=Path,
        default="full",
        help="an instructor's course file, which can name code to run (default: the full course)",
    )
    options = parser.parse_args()
    folder = options.folder.expanduser()
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    try:
        from metricslab.cli.course_option import course_named
        from metricslab.learning.course_files import CourseError
        from website.assembly import build
        from website.npm import BuildError
        from website.sharing import address
    except ModuleNotFoundError as error:
        parser.exit(1, f'{error}. Run: pip install ".[website]"\n')
    try:
        address()  # a bad one is refused now, and not after a minute's work
        build(folder, course_named(options.course.expanduser()))
    except (BuildError, CourseError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(f'Built. To see it, run: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()
