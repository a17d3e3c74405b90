"""Reads the examples of the manual, so that tests run them as they are written."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def commands(block):
    return [shlex.split(line)[1:] for line in block.replace("\\\n", "").splitlines()]
