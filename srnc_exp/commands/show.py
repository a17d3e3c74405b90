"""`--cfg` and `--info`, which Hydra prints."""

from argparse import Namespace

from hydra.core.config_store import ConfigStore

from srnc_exp.config.composer import Composer, resolve
from srnc_exp.config.hydra_loader import hydra_command
from srnc_exp.config.overrides import escaped, key_of, parse
from srnc_exp.errors import UsageError
from srnc_exp.runs.cells import table_of


def main(args: Namespace) -> int:
    composer = Composer(args.config_dir)
    if args.multirun:
        settings = [composed for _, composed in table_of(composer, args.words).cells]
    else:
        settings = [composer.compose(args.words)]
    flags = ["--info", args.info] if args.info else ["--cfg", args.cfg]
    flags += ["--resolve"] * args.resolve + ["--package", args.package] * bool(args.package)
    surroundings = [word for word in args.words if key_of(word) in ("launcher", "logger")]
    for number, one in enumerate(settings[:1] if args.info or args.cfg == "hydra" else settings):
        # Last in the defaults list, so that Hydra shows the run with its graph and preset.
        ConfigStore.instance().store("run", escaped(resolve(one.config)), "settled", "_global_")
        chosen = [o for o in one.overrides if composer.is_group(key_of(o)) or parse(o).is_delete()]
        print("---\n" * bool(number), end="")
        try:
            words = [*chosen, *surroundings, "+settled=run", *args.hydra]
            hydra_command(composer.folders, [*words, *flags])
        except SystemExit:  # Hydra has said which package it does not find
            return 2
        except Exception as error:
            raise UsageError(f"Hydra cannot show this: {str(error).splitlines()[0]}") from None
    return 0
