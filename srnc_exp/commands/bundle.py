"""`srnc-exp bundle`: one archive from which a co-author rebuilds the report and repeats runs."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from srnc_exp.commands.arguments import out_folder
from srnc_exp.errors import UsageError, require
from srnc_exp.runs.bundle import Bundle
from srnc_exp.runs.progress import say
from srnc_exp.store import archives


def main(args: Namespace) -> int:
    require(len(args.words) == 2, "Name the runs and the archive: srnc-exp bundle OUT FILE.zip")
    out, archive = out_folder(args.words[:1]), Path(args.words[1]).expanduser()
    require(
        not archive.exists() or archives.is_archive(archive),
        f"{archive} exists and is no archive. Choose another name.",
    )
    try:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, archives.folder_name(archive))
            bundle = Bundle(out, folder, say)
            bundle.write(args.config_dir)
            archives.pack(folder, archive)
    except OSError as error:
        raise UsageError(f"Cannot write {archive}: {error}") from error
    print(f"Bundle: {archive}, with {len(bundle.runs)} runs. Its README.md gives the commands.")
    return 0
