"""The files in a folder or a zip, read within limits and never unpacked to disk."""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

MB = 1_000_000
MAX_FILE_BYTES = 50 * MB
# Bytes unpacked and files listed. What a zip inside a zip holds counts towards both.
ZIP_LIMITS = 1000 * MB, 100_000
INNER_ZIP_LIMITS = 100 * MB, 10_000

HIDDEN = "it is hidden"
_HEAD_BYTES = 4096
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
# A .docx or an .xlsx is a zip as well, but holds no hand-ins.
_ZIP_SUFFIXES = ("", ".zip", ".txt", ".json", ".jsonl")
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
_NOT_DECODED = re.compile("[\udc80-\udcff]")  # how Python keeps such bytes of a name
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


class File(NamedTuple):
    """`data` is None for a file that was not wanted, or that has a problem.

    `is_garbled` says that its path is in a code page, and nothing tells which.
    """

    path: PurePosixPath
    data: bytes | None = None
    problem: str = ""
    is_garbled: bool = False


Wanted = Callable[[PurePosixPath, bytes], bool]


class _Unreadable(Exception):
    """Its text says why."""


class _OverLimit(Exception):
    """Its arguments are the reason, and the allowance that ran out."""


@dataclass
class _Allowance:
    most_bytes: int
    most_files: int
    outer: "_Allowance | None" = None
    size: int = 0
    files: int = 0

    def spend(self, *, size: int = 0, files: int = 0) -> None:
        if self.files + files > self.most_files:
            raise _OverLimit(f"it holds over {self.most_files:,} files", self)
        if self.size + size > self.most_bytes:
            raise _OverLimit(f"it unpacks to over {self.most_bytes // MB:,} MB", self)
        self.size, self.files = self.size + size, self.files + files
        if self.outer:
            self.outer.spend(size=size, files=files)


def files_in(source: Path, wanted: Wanted) -> list[File]:
    """Every file, by its path within the source. `wanted` judges it by that and its first bytes."""
    reader, top = _Reader(wanted), PurePosixPath()
    if source.is_dir():
        files = list(reader.folder(source, top))
    elif source.is_file():
        with source.open("rb") as stream:
            head = stream.read(_HEAD_BYTES)
            try:
                if not head.startswith(_ZIP_STARTS) and source.suffix.lower() != ".zip":
                    raise _Unreadable(
                        "it is not a folder or a zip. Unpack any other archive, and name the folder"
                    )
                files = reader.zip(stream, top, _Allowance(*ZIP_LIMITS))
            except _Unreadable as error:
                raise ValueError(f"Cannot read {source}: {error}.") from None
    else:
        raise ValueError(f"{source} is not a folder or a zip. Name one that holds the hand-ins.")
    return sorted(files, key=lambda file: file.path.parts)


def head_of(file: Path) -> bytes:
    """Enough of its start to tell what it is."""
    with file.open("rb") as stream:
        return stream.read(_HEAD_BYTES)


class _Reader(NamedTuple):
    wanted: Wanted

    def folder(self, folder: Path, path: PurePosixPath) -> Iterator[File]:
        try:
            names = [entry.name for entry in folder.iterdir()]
        except OSError as error:
            if not path.parts:
                raise
            yield File(path, problem=f"this folder cannot be read ({error.strerror})")
            return
        for name in names:
            try:
                files = list(self._entry(folder / name, path / name))
            except OSError as error:
                files = [File(path / name, problem=error.strerror or str(error))]
            except _Unreadable as error:
                files = [File(path / name, problem=str(error))]
            yield from _garbled(files) if _NOT_DECODED.search(name) else files

    def _entry(self, place: Path, path: PurePosixPath) -> Iterator[File]:
        status = place.stat()
        is_folder = stat.S_ISDIR(status.st_mode)
        if _is_hidden(path.name, is_folder=is_folder):
            yield File(path, problem=HIDDEN)
        elif is_folder:
            if place.is_symlink():
                raise _Unreadable("it is a link to a folder, and those are not followed")
            yield from self.folder(place, path)
        elif not stat.S_ISREG(status.st_mode):  # opening a pipe would wait for ever
            yield File(path)
        else:
            with place.open("rb") as stream:
                head = stream.read(_HEAD_BYTES)
                if _is_zip(path, head):
                    yield from self.zip(stream, path, _Allowance(*ZIP_LIMITS))
                else:
                    yield self._file(path, head, stream.read, status.st_size)

    def zip(self, stream: IO[bytes], path: PurePosixPath, allowance: _Allowance) -> list[File]:
        try:
            archive = zipfile.ZipFile(stream)
        except (*_ZIP_ERRORS, OSError):
            raise _Unreadable("the zip is damaged or cut short, so get it again") from None
        members = [(_path_of(m), m) for m in archive.infolist() if not m.filename.endswith("/")]
        files, hidden = [], set()
        try:
            allowance.spend(files=len(members))
            if members and all(member.flag_bits & _ENCRYPTED for _, member in members):
                raise _Unreadable("the zip has a password, so unpack it first")
            for name, member in members:
                if part := _hidden_part(name):
                    hidden.add(path / part)
                    continue
                try:
                    found = self._member(archive, member, path / name, allowance, not path.parts)
                except _Unreadable as error:
                    found = [File(path / name, problem=str(error))]
                files += found if _known_name(member) else _garbled(found)
        except _OverLimit as error:
            reason, spent = error.args
            if spent is not allowance:
                raise
            raise _Unreadable(f"{reason}. If you trust it, unpack it first") from None
        files += [File(part, problem=HIDDEN) for part in hidden]
        if not files:
            raise _Unreadable("the zip is empty")
        return files

    def _member(
        self,
        archive: zipfile.ZipFile,
        member: zipfile.ZipInfo,
        path: PurePosixPath,
        allowance: _Allowance,
        may_be_zip: bool,
    ) -> list[File]:
        if member.flag_bits & _ENCRYPTED:
            raise _Unreadable("it has a password, so unpack it first")
        # Python unpacks the other methods with no limit on what one read gives.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _Unreadable("it is compressed in an unusual way, so unpack it first")

        def read(most: int) -> bytes:
            data = stream.read(most)
            allowance.spend(size=len(data))
            return data

        try:
            with archive.open(member) as stream:
                head = read(_HEAD_BYTES)
                if not _is_zip(path, head):
                    return [self._file(path, head, read, member.file_size)]
                if not may_be_zip:
                    raise _Unreadable("it is a zip too deep in other zips, so unpack it first")
                inner = io.BytesIO(_whole(head, read, member.file_size))
        except (*_ZIP_ERRORS, OSError):
            raise _Unreadable("it is damaged inside the zip") from None
        return self.zip(inner, path, _Allowance(*INNER_ZIP_LIMITS, outer=allowance))

    def _file(
        self, path: PurePosixPath, head: bytes, read: Callable[[int], bytes], size: int
    ) -> File:
        return File(path, _whole(head, read, size) if self.wanted(path, head) else None)


def _whole(head: bytes, read: Callable[[int], bytes], stated_size: int) -> bytes:
    """No more is read than the stated size, so a false one cannot get past the limit."""
    if stated_size > MAX_FILE_BYTES:
        raise _Unreadable(f"it is over {MAX_FILE_BYTES // MB} MB")
    return head + read(max(stated_size - len(head), 0))


def _is_zip(path: PurePosixPath, head: bytes) -> bool:
    suffix = path.suffix.lower()
    if head.startswith(_ZIP_STARTS):
        return suffix in _ZIP_SUFFIXES
    return suffix == ".zip" and b'"version"' not in head


def _is_hidden(name: str, *, is_folder: bool) -> bool:
    """Jupyter, macOS and waste baskets keep second copies there, and programs keep their caches."""
    if is_folder:
        # In an LMS, a full stop may stand for the first name of someone who has only one name.
        return (name.startswith(".") and not name.startswith(". ")) or name == "__MACOSX"
    return name.startswith("._") or name == ".DS_Store"


def _hidden_part(path: PurePosixPath) -> PurePosixPath | None:
    for depth, name in enumerate(path.parts, 1):
        if _is_hidden(name, is_folder=depth < len(path.parts)):
            return PurePosixPath(*path.parts[:depth])
    return None


def _garbled(files: list[File]) -> list[File]:
    return [file._replace(is_garbled=True) for file in files]


def _known_name(member: zipfile.ZipInfo) -> str | None:
    """Python reads a name as code page 437, unless the zip also gives it in UTF-8."""
    is_given_twice = member.filename != zipfile.ZipInfo(member.orig_filename).filename
    if member.flag_bits & _NAMED_IN_UTF_8 or is_given_twice:
        return member.filename
    try:
        return member.filename.encode("cp437").decode()  # many write UTF-8 without saying so
    except UnicodeError:
        return None


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = _known_name(member) or member.filename
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    return PurePosixPath(*parts or ["unnamed"])
