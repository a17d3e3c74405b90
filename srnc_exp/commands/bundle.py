"""`srnc-exp bundle`: one archive from which a co-author rebuilds the report and repeats runs."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from srnc_exp.commands.arguments import out_folder
from srnc_exp.errors import require, writing
from srnc_exp.runs.bundle import Bundle
from srnc_exp.runs.progress import say
from srnc_exp.store import archives
from srnc_exp.store.own_files import require_replaceable

_WITH_ROWS = "Of your data, it holds each row's id, label and prediction, and groups' key words."
_WITHOUT_ROWS = (
    "Of your data, it holds the names of classes and columns, and each row's label and prediction "
    "under its number. --rows adds the ids and the groups' key words."
)


def main(args: Namespace) -> int:
    require(len(args.words) == 2, "Name the runs and the archive: srnc-exp bundle OUT FILE.zip")
    out, archive = out_folder(args.words[:1]), Path(args.words[1]).expanduser()
    require_replaceable(archive)
    with writing(archive), TemporaryDirectory() as scratch:
        folder = Path(scratch, archives.folder_name(archive))
        bundle = Bundle(out, folder, say, with_rows=args.rows)
        bundle.write(args.config_dir)
        archives.pack(folder, archive)
        contents = bundle.contents()
    print(f"Bundle: {archive}. Its README.md gives the commands. It holds:")
    of_runs = sorted({path.name for path in contents if path.parts[0] == "runs"})
    print(f"  runs/: {len(bundle.runs):,} runs, with {', '.join(of_runs)}")
    for path in (path for path in contents if path.parts[0] != "runs"):
        print(f"  {path.as_posix()}")
    print(_WITH_ROWS if args.rows else _WITHOUT_ROWS)
    return 0
