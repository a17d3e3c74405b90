"""Files written before `own_files` kept notes. They are known by their form alone."""

import json
import tarfile
import zipfile
from contextlib import suppress
from pathlib import Path

import yaml

_PREDICTED = ("predictions.csv", "probabilities.npy", "summary.json")
_PAGE_END = "This page is written by `srnc-exp report`"
_BUNDLE_START = b"# Runs of srnc-exp\n"


def is_unnoted_output(path: Path) -> bool:
    with suppress(OSError, ValueError, LookupError, TypeError, yaml.YAMLError, tarfile.TarError):
        if path.name in _PREDICTED:
            summary = json.loads(path.with_name("summary.json").read_bytes())
            is_ours = path.suffix != ".csv" or path.read_bytes().startswith(b"node,split,label,")
            return is_ours and {"format", "class_names", "groups"} <= set(summary)
        if path.suffix == ".yaml":
            return yaml.safe_load(path.read_bytes())["budget"]["sampler"] == "TPE"
        if path.suffix == ".md":
            return path.read_text("utf-8").splitlines()[-1].startswith(_PAGE_END)
        if path.suffix == ".svg":
            pages = filter(is_unnoted_output, path.parents[1].glob("*.md"))
            return any(f"(figures/{path.name})" in page.read_text("utf-8") for page in pages)
        return _is_unlisted_bundle(path)
    return False


def unnoted_report_files(folder: Path) -> list[Path]:
    """The files of a report that has no notes: its dashboard, tables and figures."""
    page = folder / "index.html"
    if not page.is_file() or b"<title>srnc-exp report</title>" not in page.read_bytes():
        return []
    tables = [path for path in folder.glob("*.md") if is_unnoted_output(path)]
    files = [page, *folder.glob("live*.js")]
    for table in tables:
        files += [table.with_suffix(suffix) for suffix in (".md", ".tex", ".csv")]
        for record in folder.glob(f"figures/{table.stem}-*.json"):
            files += [record.with_suffix(suffix) for suffix in (".json", ".svg", ".pdf")]
    return [file for file in files if file.is_file()]


def move_choice_of_no_rows(out: Path, mark: Path) -> None:
    """It used to lie in the report's folder, and so was lost with that."""
    with suppress(FileNotFoundError):
        (out / "report" / ".no-rows").replace(mark)


def _is_unlisted_bundle(path: Path) -> bool:
    """A bundle with a list of its contents is from a version that keeps notes."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as zipped:
            top = zipped.namelist()[0].partition("/")[0]
            names, readme = zipped.namelist(), zipped.read(f"{top}/README.md")
    else:
        with tarfile.open(path) as tarred:
            names = tarred.getnames()
            top = names[0].partition("/")[0]
            file = tarred.extractfile(f"{top}/README.md")
            readme = file.read() if file else b""
    return readme.startswith(_BUNDLE_START) and f"{top}/CONTENTS.txt" not in names
