"""`srnc-exp -m`: a sweep, or an experiment's table."""

from argparse import Namespace

from srnc_exp.config.composer import Composer
from srnc_exp.runs.sweep import sweep


def main(args: Namespace) -> int:
    return sweep(Composer(args.config_dir), args.words, args.command).status
