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
    folder = parser.parse_args().folder.expanduser()
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    try:
        from website.assembly import build
        from website.npm import BuildError
        from website.sharing import address
    except ModuleNotFoundError as error:
        parser.exit(1, f'{error}. Run: pip install ".[website]"\n')
    try:
        address()  # a bad one is refused now, and not after a minute's work
        build(folder)
    except (BuildError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(f'Built. To see it, run: python -m http.server --bind 127.0.0.1 --directory "{folder}"')


if __name__ == "__main__":
    main()
