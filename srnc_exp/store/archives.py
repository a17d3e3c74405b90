"""One folder as a zip or tar file, and back."""

import shutil
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from srnc_exp.errors import UsageError, require
from srnc_exp.store.own_files import replacing_own

_TAR = {".tar": "tar", ".tar.gz": "gztar", ".tgz": "gztar", ".tar.xz": "xztar", ".tar.bz2": "bztar"}


def folder_name(archive: Path) -> str:
    suffix = next(filter(archive.name.endswith, _TAR), archive.suffix)
    return archive.name.removesuffix(suffix)


def is_archive(path: Path) -> bool:
    return path.is_file() and (zipfile.is_zipfile(path) or tarfile.is_tarfile(path))


def pack(folder: Path, archive: Path) -> None:
    """A zip file, unless the name ends like a tar file's."""
    kind = next((kind for end, kind in _TAR.items() if archive.name.endswith(end)), "zip")
    with TemporaryDirectory() as scratch, replacing_own(archive) as path:
        shutil.move(shutil.make_archive(f"{scratch}/all", kind, folder.parent, folder.name), path)


def unpacked(archive: Path) -> Path:
    """Unpack the archive's one folder beside it, under the archive's name."""
    folder = archive.with_name(folder_name(archive))
    require(is_archive(archive), f"{archive} is neither a folder of runs nor a whole bundle.")
    require(not folder.exists(), f"{folder} exists already. Name that folder, or move it away.")
    try:
        with TemporaryDirectory(dir=archive.parent) as scratch:
            if zipfile.is_zipfile(archive):
                shutil.unpack_archive(archive, scratch, "zip")
            else:
                shutil.unpack_archive(archive, scratch, "tar", filter="data")
            top = list(Path(scratch).iterdir())
            require(len(top) == 1 and top[0].is_dir(), f"{archive} is not a bundle.")
            return top[0].rename(folder)
    except (OSError, EOFError, zipfile.BadZipFile, tarfile.TarError) as error:
        raise UsageError(f"Cannot unpack {archive}: {error}") from error
