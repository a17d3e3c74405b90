"""The `srnc-exp` command. It parses and dispatches; each command imports what it needs."""

import os
import re
import sys
import textwrap
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from srnc_exp.commands.arguments import nearest, parse_arguments
from srnc_exp.errors import NO_ROOM, UsageError, no_room, require
from srnc_exp.process import prepare_process

_HELP = """\
Node classification when test data differs from training data, or there is no graph.

Commands:
  srnc-exp [OVERRIDES]                   one run
  srnc-exp -m [OVERRIDES]                a sweep; it does only what is missing, then prints a table
  srnc-exp -m experiment=NAME            a whole table; overrides narrow it
  srnc-exp report [OUT|BUNDLE]           tables and a dashboard in OUT/report/
  srnc-exp status [OUT]                  runs finished, running, failed and missing
  srnc-exp tune trials=N [OVERRIDES]     search on validation, and write a preset
  srnc-exp tune experiment=NAME trials=N give every row of a table the same search
  srnc-exp predict RUN [OVERRIDES]       apply the model in a run's folder to new rows
  srnc-exp accept RUN GROUP=NAME...      name candidate classes, and train again
  srnc-exp accept RUN labels=FILE        apply decisions on single rows, and train again
  srnc-exp export RUN FOLDER             write a small model that holds no training row
  srnc-exp bundle OUT FILE               pack runs, configs and your code for a co-author
  srnc-exp edges RUN FILE                write a run's graph, given or learned, as an edge list
  srnc-exp fetch DATASET...              download data and sentence models now, for offline machines

Options:
  -m, --multirun           sweep over a,b or range(5) or glob(*)
  -cd, --config-dir DIR    look for model/, experiment/, preset/ and other groups in DIR first
  -cp DIR, -cn NAME        start from DIR/NAME.yaml: a config of your own, or a run's
  -c, --cfg job|hydra|all  print the config and stop; takes --resolve and -p KEY
  -i, --info [TOPIC]       print Hydra's search path, defaults list or plug-ins
  -sc install=bash         print a script for tab completion: eval "$(srnc-exp -sc install=bash)"
  --docs DIR               with report: also write each experiment's page and figures to DIR
  --watch                  with report: keep the dashboard current
  --no-rows                with report: leave your rows out, from now on
  --rows                   with report: bring them back; with bundle: pack ids and key words too
  -h, --help               print this; --hydra-help prints Hydra's
  --version                print the version

Groups (GROUP=OPTION):
{groups}

Other keys (KEY=VALUE; `--cfg job` shows them all):
  seed, out, preset, data_dir, cache_dir, device, threads, save_model, force, accept_old_code,
  previous

Examples:
  srnc-exp -m experiment=quickstart
  srnc-exp dataset=cora model=srnc shift.num_hidden=2
  srnc-exp -m dataset=cora model=srnc,ths 'seed=range(5)' launcher=parallel
  srnc-exp -m experiment=srnc_open_set launcher=slurm launcher.gpus_per_node=1
  srnc-exp -m experiment=quickstart hydra/launcher=joblib
  srnc-exp tune trials=200 model=glam dataset=cora shift=none

Exit status: 0 done, 1 a run failed, 2 a mistake in the command, config or data.
"""
_LISTED = "dataset shift features graph model backbone experiment launcher logger"
_COMMANDS = ["report", "status", "tune", "predict", "edges", "fetch", "accept", "export", "bundle"]


def main(argv: Sequence[str] | None = None) -> int:
    prepare_process()
    try:
        return _dispatch(list(sys.argv[1:] if argv is None else argv))
    except UsageError as error:
        print(f"srnc-exp: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"srnc-exp: {no_room(error) if error.errno in NO_ROOM else error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted. The same command goes on from here.", file=sys.stderr)
        return 130


def _dispatch(argv: list[str]) -> int:
    args = parse_arguments(argv)
    if args.version:
        print(f"srnc-exp {version('srnc-exp')}")
        return 0
    if args.help:
        print(_help(args.config_dir), end="")
        return 0
    # A `_target_` may name a module in this folder, unless the folder is someone's bundle.
    reads_runs = args.words[:1] in (["report"], ["status"]) and Path("runs").is_dir()
    if str(Path.cwd()) not in sys.path and not reads_runs:
        sys.path.append(str(Path.cwd()))
    if args.shell_completion or args.hydra_help:
        return _leave_to_hydra(args)
    shows = args.cfg or args.info
    if args.words and "=" not in args.words[0] and not args.words[0].startswith("~"):
        name = args.words.pop(0)
        require(name in _COMMANDS, f"There is no command {name}. {nearest(name, _COMMANDS)}")
        require(not shows, f"--cfg and --info show a run's config; leave out `{name}`.")
        if name == "tune":
            _expand(args)
    else:
        _expand(args)
        name = "show" if shows else "sweep" if args.multirun else "run"
    return import_module(f"srnc_exp.commands.{name}").main(args)


def _expand(args: Namespace) -> None:
    """Leave plain overrides in place of a primary config and of Hydra's own keys."""
    from srnc_exp.config.overrides import key_of
    from srnc_exp.config.primary import request

    asked = request(args.words, args.config_dir, args.config_name, args.multirun)
    args.config_dir, args.words, args.hydra = asked.config_dirs, asked.overrides, asked.hydra
    args.multirun = asked.multirun or "experiment" in map(key_of, args.words)


def _leave_to_hydra(args: Namespace) -> int:
    from srnc_exp.config.hydra_loader import hydra_command
    from srnc_exp.config.search_path import search_path

    if line := os.environ.get("COMP_LINE"):  # Hydra would take a command for an override
        os.environ["COMP_LINE"] = re.sub(rf" ({'|'.join(_COMMANDS)}) ", " ", line)
    try:
        flag = "--hydra-help" if args.hydra_help else "--shell-completion"
        hydra_command(search_path(args.config_dir), [flag, *args.words])
    except SystemExit:
        pass
    except Exception as error:
        if not line:  # half a command is no mistake
            cause = " ".join(str(error).split())
            raise UsageError(f"{cause}. Try: srnc-exp -sc install=bash") from None
    return 0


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
