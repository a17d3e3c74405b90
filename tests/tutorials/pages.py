"""Reads the examples of the manual, so that tests run them as they are written."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def write_files(name):
    """Those that the page shows under their names."""
    for path, content in re.findall(r"`(\S+)`:\n\n```\w+\n(.*?)```", page(name), re.DOTALL):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(content)


def commands(block):
    return [shlex.split(line)[1:] for line in block.replace("\\\n", "").splitlines()]
