"""The `srnc-exp` command. It parses and dispatches; each command imports what it needs."""

import argparse
import sys
import textwrap
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from srnc_exp.errors import UsageError, require

_HELP = """\
Node classification when test data differs from training data, or there is no graph.

Commands:
  srnc-exp [OVERRIDES]                   one run
  srnc-exp -m [OVERRIDES]                a sweep; it does only what is missing, then prints a table
  srnc-exp -m experiment=NAME            a whole table; overrides narrow it
  srnc-exp report [OUT]                  tables and a dashboard in OUT/report/
  srnc-exp status [OUT]                  runs finished, running, failed and missing
  srnc-exp tune trials=N [OVERRIDES]     search on validation, and write a preset
  srnc-exp predict RUN [OVERRIDES]       apply the model in a run's folder to new rows
  srnc-exp edges RUN FILE                write a run's graph, given or learned, as an edge list
  srnc-exp fetch DATASET...              download now, for machines that are offline

Options:
  -m, --multirun       sweep over a,b or range(5) or glob(*)
  --config-dir DIR     look for model/, experiment/, preset/ and other groups in DIR first
  --cfg job            print the config and stop
  --docs DIR           with report: also write each experiment's page and figures to DIR
  -h, --help           print this
  --version            print the version

Groups (GROUP=OPTION):
{groups}

Other keys (KEY=VALUE; `--cfg job` shows them all):
  seed, out, preset, data_dir, cache_dir, device, threads, save_model, force, accept_old_code

Examples:
  srnc-exp -m experiment=quickstart
  srnc-exp dataset=cora model=srnc shift.num_hidden=2
  srnc-exp -m dataset=cora model=srnc,ths 'seed=range(5)' launcher=parallel
  srnc-exp -m experiment=srnc_open_set launcher=slurm launcher.partition=gpu
  srnc-exp tune trials=200 model=glam dataset=cora shift=none

Exit status: 0 done, 1 a run failed, 2 a mistake in the command, config or data.
"""
_LISTED = "dataset shift features graph model backbone experiment launcher logger"
_COMMANDS = ["report", "status", "tune", "predict", "edges", "fetch", "accept", "export", "bundle"]
_FLAGS = ["--multirun", "--config-dir", "--cfg", "--docs", "--help", "--version"]


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
    except UsageError as error:
        print(f"srnc-exp: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from here.", file=sys.stderr)
        return 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}. See srnc-exp --help.")


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("words", nargs="*")
    parser.add_argument("-m", "--multirun", action="store_true")
    parser.add_argument("-cd", "--config-dir", action="append", default=[])
    parser.add_argument("-c", "--cfg", choices=["job"])
    parser.add_argument("--docs", type=Path)
    parser.add_argument("--watch", action="store_true")
    parser.add_argument("--no-rows", action="store_true")
    parser.add_argument("-h", "--help", action="store_true")
    parser.add_argument("--version", action="store_true")
    args, unknown = parser.parse_known_intermixed_args(argv)
    if unknown:
        close = get_close_matches(unknown[0].partition("=")[0], _FLAGS, n=1)
        cure = f"Did you mean {close[0]}?" if close else "Settings are written key=value."
        raise UsageError(f"There is no option {unknown[0]}. {cure}")
    args.command = ["srnc-exp", *argv]
    return args


def _dispatch(argv: list[str]) -> int:
    args = _parse(argv)
    if args.version:
        print(f"srnc-exp {version('srnc-exp')}")
        return 0
    if args.help:
        print(_help(args.config_dir), end="")
        return 0
    if str(Path.cwd()) not in sys.path:  # a `_target_` may name a module in this folder
        sys.path.append(str(Path.cwd()))
    if not args.words or "=" in args.words[0] or args.words[0].startswith("~"):
        return _run(args)
    name = args.words.pop(0)
    if name not in _COMMANDS:
        close = get_close_matches(name, _COMMANDS, n=1)
        cure = f"Did you mean {close[0]}?" if close else "Settings are written key=value."
        raise UsageError(f"There is no command {name}. {cure}")
    require(not args.cfg, f"--cfg shows a run's config; leave out `{name}`.")
    return import_module(f"srnc_exp.commands.{name}").main(args)


def _help(config_dirs: list[str]) -> str:
    from srnc_exp.config.search_path import option_files, search_path

    folders = search_path(config_dirs)
    lines = [
        textwrap.fill(
            ", ".join(option_files(folders, group)),
            width=100,
            initial_indent=f"  {group:<12}",
            subsequent_indent=" " * 14,
        )
        for group in _LISTED.split()
    ]
    return _HELP.format(groups="\n".join(lines))


def _run(args: argparse.Namespace) -> int:
    from srnc_exp.config.composer import Composer, resolve
    from srnc_exp.config.overrides import key_of

    composer = Composer(args.config_dir)
    is_sweep = args.multirun or "experiment" in map(key_of, args.words)
    if args.cfg:
        import yaml

        from srnc_exp.runs.plan import table_of

        if is_sweep:
            configs = [composed.config for _, composed in table_of(composer, args.words).cells]
        else:
            configs = [composer.compose(args.words).config]
        print(yaml.safe_dump_all(map(resolve, configs), sort_keys=False), end="")
        return 0
    if is_sweep:
        from srnc_exp.commands.sweep import sweep_command

        return sweep_command(composer, args.words, args.command)
    from srnc_exp.commands.run import run_command

    return run_command(composer, args.words, args.command)
