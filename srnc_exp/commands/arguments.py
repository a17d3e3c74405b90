"""The words and options of a command line."""

from pathlib import Path

from srnc_exp.errors import require


def out_folder(words: list[str]) -> Path:
    require(len(words) <= 1, f"Give one folder, not {' '.join(words)}.")
    out = Path(words[0].removeprefix("out=") if words else "outputs").expanduser()
    require(out.is_dir(), f"There is no folder {out}. Name the one that a run had as out=.")
    return out
