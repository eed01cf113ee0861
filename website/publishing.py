"""Put a finished site in its folder, in place of an earlier build and of nothing else."""

from pathlib import Path

from metricslab.core.writing import write_whole
from website.npm import BuildError
from website.offline import SERVICE_WORKER

MARK = "assets/search.json"
_LISTING = "assets/files.txt"


def check(folder: Path) -> None:
    has_files = folder.exists() and any(path.name[0] != "." for path in folder.iterdir())
    if has_files and not (folder / MARK).exists():
        raise BuildError(f"{folder} has other files in it. Name a new or an empty folder.")


def publish(site: Path, folder: Path) -> None:
    """Pages and then the service worker go last, so that none names a file that is yet to come."""
    names = [path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()]
    listing = folder / _LISTING
    earlier = set(listing.read_text("utf-8").splitlines()) if listing.exists() else set(names)
    if taken := [name for name in set(names) - earlier if (folder / name).exists()]:
        raise BuildError(f"{folder / min(taken)} is not from an earlier build. Move it away.")
    listing.parent.mkdir(parents=True, exist_ok=True)
    write_whole(
        listing, "\n".join(sorted({*names, *earlier})).encode()
    )  # in case this is cut short
    for name in sorted(names, key=lambda name: (name == SERVICE_WORKER, name.endswith(".html"))):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, (site / name).read_bytes())
    for name in earlier - set(names):
        (folder / name).unlink(missing_ok=True)
    write_whole(listing, "\n".join(sorted(names)).encode())
