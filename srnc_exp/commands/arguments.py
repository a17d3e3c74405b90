"""The words and options of a command line."""

import os
from argparse import ArgumentParser, Namespace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from srnc_exp.errors import UsageError, require

_SWITCHES = [
    *("-m --multirun", "-r --run", "--resolve", "-sc --shell-completion", "--hydra-help"),
    *("--watch", "--rows", "--no-rows", "-h --help", "--version"),
]
_TOPICS = ["all", "config", "defaults", "defaults-tree", "plugins", "searchpath"]
_VALUED: dict[str, dict[str, Any]] = {
    "-cd --config-dir": {"action": "append"},
    "-cp --config-path": {},
    "-cn --config-name": {},
    "-c --cfg": {"choices": ["job", "hydra", "all"]},
    "-p --package": {},
    "-i --info": {"nargs": "?", "const": "all", "choices": _TOPICS},
    "--docs": {"type": Path},
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See srnc-exp --help.")


def parse_arguments(argv: list[str]) -> Namespace:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("words", nargs="*")
    options = {names: {"action": "store_true"} for names in _SWITCHES} | _VALUED
    for names, settings in options.items():
        parser.add_argument(*names.split(), **settings)
    args, unknown = parser.parse_known_intermixed_args(argv)
    for word in unknown:
        cure = nearest(word.partition("=")[0], [names.split()[-1] for names in options])
        raise UsageError(f"There is no option {word}. {cure}")
    require(
        args.cfg or not (args.resolve or args.package),
        "--resolve and --package say how to print a config. Add --cfg job.",
    )
    require(not (args.rows and args.no_rows), "Give --rows or --no-rows, and not both.")
    args.config_dir = [*filter(None, [args.config_path]), *(args.config_dir or [])]
    args.words, args.command = list(map(_whole_path, args.words)), ["srnc-exp", *argv]
    return args


def nearest(word: str, options: list[str]) -> str:
    close = get_close_matches(word, options, n=1)
    return f"Did you mean {close[0]}?" if close else "Settings are written key=value."


def _whole_path(word: str) -> str:
    """A file that exists is meant as a file, though its name has a comma or a bracket."""
    key, _, value = word.partition("=")
    if not set(value) & set(",[]{}'\"\\") or not os.path.exists(os.path.expanduser(value)):  # noqa: PTH110, PTH111
        return word
    from srnc_exp.config.overrides import as_override

    return as_override(key, value)


def out_folder(words: list[str]) -> Path:
    require(len(words) <= 1, f"Give one folder, not {' '.join(words)}.")
    out = Path(words[0].removeprefix("out=") if words else "outputs").expanduser()
    require(out.is_dir(), f"There is no folder {out}. Name the one that a run had as out=.")
    return out
