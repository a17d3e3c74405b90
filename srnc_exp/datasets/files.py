"""Finding a dataset's files: in `data_dir`, else in the cache, else by download."""

import csv
import hashlib
import tempfile
import zipfile
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from filelock import FileLock

from srnc_exp import runtime
from srnc_exp.errors import UsageError
from srnc_exp.store.storage import digest


@dataclass(frozen=True)
class RemoteFile:
    path: str  # below data_dir
    url: str
    sha256: str | None = None
    zipped_folder: str | None = None  # the URL is a zip, and `path` is this folder of it
    git_blob: str | None = None  # git's hash of the file, where its SHA-256 is not known


def pinned(path: str) -> RemoteFile:
    """The entry for `path` in sources.tsv."""
    return _sources()[path]


def locate(file: RemoteFile) -> Path:
    run = runtime.current()
    if run.data_dir is not None and (run.data_dir / file.path).exists():
        return run.data_dir / file.path
    if run.cache_dir is None:
        raise _unavailable(file, "there is no cache_dir to download to")
    destination = run.cache_dir / "downloads" / file.path
    if destination.exists():
        return destination
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            with suppress(OSError):  # without the lock, two jobs merely download the same file
                held.enter_context(FileLock(f"{destination}.lock"))
            if not destination.exists():
                _download(file, destination)
    except (OSError, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or error
        raise _unavailable(file, f"the download failed ({reason})") from error
    return destination


def content_digest(path: Path) -> str:
    """A hash of a file, or of the files below a folder."""
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        return digest({file.relative_to(path).as_posix(): content_digest(file) for file in files})
    status = path.stat()
    return _file_digest(path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)


@cache
def _file_digest(path: Path, *_changes_with_content: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _download(file: RemoteFile, destination: Path) -> None:
    from srnc_exp.datasets.download import download

    with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".partial-") as scratch:
        fetched = Path(scratch, "file")
        download(file.url, fetched)
        if not _is_intact(file, fetched):
            raise _unavailable(file, "the download does not match its checksum")
        if file.zipped_folder is not None:
            with zipfile.ZipFile(fetched) as archive:
                archive.extractall(Path(scratch, "unpacked"))
            fetched = Path(scratch, "unpacked", file.zipped_folder)
        if not destination.exists():
            fetched.rename(destination)


def _is_intact(file: RemoteFile, path: Path) -> bool:
    if file.git_blob is None:
        return file.sha256 in (None, content_digest(path))
    header = b"blob %d\0" % path.stat().st_size
    with path.open("rb") as content:
        found = hashlib.file_digest(content, lambda: hashlib.sha1(header))
    return found.hexdigest() == file.git_blob


def _unavailable(file: RemoteFile, reason: str) -> UsageError:
    data_dir = runtime.current().data_dir
    what = f"unzip it, and put its folder {file.zipped_folder}" if file.zipped_folder else "put it"
    where = data_dir / file.path if data_dir else f"DIR/{file.path}, then pass data_dir=DIR"
    return UsageError(f"{file.path} is missing and {reason}.\nGet {file.url}, {what} at {where}")


@cache
def _sources() -> dict[str, RemoteFile]:
    lines = Path(__file__).with_name("sources.tsv").read_text(encoding="utf-8").splitlines()
    return {
        row["path"]: RemoteFile(
            row["path"], row["url"], row["sha256"] or None, git_blob=row.get("git_blob") or None
        )
        for row in csv.DictReader(lines, delimiter="\t")
    }
