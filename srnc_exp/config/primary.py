"""A primary config of the user's, or a run's config.yaml, stands for overrides typed first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from hydra.core.hydra_config import HydraConfig
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from srnc_exp.config.composer import Composer, resolve
from srnc_exp.config.hydra_keys import launcher_overrides, require_applicable
from srnc_exp.config.hydra_loader import BASE, HydraLoader
from srnc_exp.config.overrides import as_override, key_of, last_value, leaves, parse
from srnc_exp.config.search_path import option_files, read_yaml, search_path
from srnc_exp.errors import UsageError, require
from srnc_exp.migrations.targets import with_todays_targets
from srnc_exp.store import records

_SET_BY_HYDRA = ("runtime", "overrides", "job.config_name", "job.override_dirname")
_READ_HERE = ("searchpath", "sweeper.params", "mode")
_PARAMS = "hydra.sweeper.params"
_ABSENT = object()


class Request(NamedTuple):
    """What a command asks for, with no primary config and no `hydra.*` key left in it."""

    config_dirs: list[Path]
    overrides: list[str]
    multirun: bool = False
    hydra: Sequence[str] = ()  # the `hydra.*` overrides that it came from


def request(
    words: Sequence[str],
    config_dirs: Sequence[str | Path] = (),
    config_name: str | None = None,
    multirun: bool = False,
) -> Request:
    folders = search_path(config_dirs)[:-1]
    own = [word for word in words if parse(word).is_hydra_override()]
    words = [word for word in words if word not in own]
    # Hydra cannot merge these into its default, which is null.
    typed = [word for word in own if key_of(word).startswith(_PARAMS)]
    own, words = [word for word in own if word not in typed], [*_axes(typed), *words]
    name = (config_name or "config").removesuffix(".yaml")
    path = next((f / f"{name}.yaml" for f in folders if (f / f"{name}.yaml").is_file()), None)
    require(
        path or name in ("config", BASE),
        f"There is no {name}.yaml. Name the folder that holds it with --config-path.",
    )
    written = read_yaml(path) if path else {}
    if path and "choices" in written:
        folders.remove(path.parent)
        folders, words = _repeating(path.parent, with_todays_targets(written), folders, words)
        path, written = None, {}
    layer = _hydra_experiment(last_value(words, "experiment"), folders)
    if not path and not own and not layer:
        return Request(folders, words, multirun)

    require_applicable(own)
    loader = HydraLoader(search_path(folders))
    _require_plug_in(own, loader, bool(path))
    if layer:
        words = [word for word in words if key_of(word) != "experiment"]
        in_defaults = path and "experiment" in loader.compose(name, own).hydra.runtime.choices
        own.append(f"{'' if in_defaults else '+'}experiment={layer.stem}")
        written |= read_yaml(layer)
    config = loader.compose(name if path else BASE, own)
    if not HydraConfig.initialized():  # for ${hydra:runtime.cwd}
        HydraConfig.instance().set_config(config.copy())
    folders += map(_folder, config.hydra.searchpath)
    overrides = list(_as_overrides(config, written, search_path(folders)))
    own = [override for override in overrides if parse(override).is_hydra_override()]
    require_applicable(own)
    multirun = multirun or config.hydra.mode == RunMode.MULTIRUN
    swept: Any = OmegaConf.to_container(config.hydra.sweeper).get("params")  # type: ignore[union-attr]
    axes = [f"{key}={values}" for key, values in leaves(swept or {})] if multirun else []
    first = [override for override in overrides if override not in own] + axes
    launcher = launcher_overrides(own, folders, [*first, *words])
    return Request(folders, [*first, *launcher, *words], multirun, own)


def _hydra_experiment(name: Any, folders: list[Path]) -> Path | None:
    """The file of an experiment in Hydra's manner, which holds one run's settings and no table."""
    path = option_files(folders, "experiment").get(str(name))
    return path if path and b"@package _global_" in path.read_bytes() else None


def _axes(params: list[str]) -> Iterator[str]:
    """hydra.sweeper.params={seed:'0,1'} and hydra.sweeper.params.seed=0,1 both mean seed=0,1."""
    for word in params:
        parsed = parse(word)
        values = word.partition("=")[2] if parsed.is_sweep_override() else parsed.value()
        for key, axis in leaves({key_of(word): values}):
            yield f"{key.removeprefix(f'{_PARAMS}.')}={axis}"


def _require_plug_in(own: list[str], loader: HydraLoader, has_primary: bool) -> None:
    if has_primary or last_value(own, "hydra.searchpath"):
        return  # they may bring a launcher, and Hydra says what is missing
    name, installed = last_value(own, "hydra/launcher"), loader.options("hydra/launcher")
    require(
        name or not any(key_of(override).startswith("hydra.launcher") for override in own),
        "hydra.launcher.* needs a plug-in. Add hydra/launcher=NAME, or use launcher=slurm.",
    )
    require(
        name in (None, *installed),
        f"There is no hydra/launcher={name}. Install it (pip install hydra-NAME-launcher), or "
        f"choose from {', '.join(installed)}.",
    )


def _as_overrides(
    config: DictConfig, written: dict[str, Any], folders: list[Path]
) -> Iterator[str]:
    """The options and values that turn the packaged config into this one."""
    loader, chosen = HydraLoader(folders), config.hydra.runtime.choices
    base, groups = loader.compose(BASE), list[str]()
    for nested in (False, True):  # an option, such as model=srnc, may bring groups of its own
        groups += [
            f"{group}={chosen[group]}"
            for group, default in base.hydra.runtime.choices.items()
            if ("/" in group) == nested and chosen.get(group) not in (None, default)
        ]
        base = loader.compose(BASE, groups)
    yield from groups
    if (experiment := chosen.get("experiment")) and not _hydra_experiment(experiment, folders):
        yield f"experiment={experiment}"

    packaged, stated = dict(leaves(OmegaConf.to_container(base))), dict(leaves(written))
    skipped = (*(f"hydra.{key}" for key in _SET_BY_HYDRA + _READ_HERE), "experiment.")
    for key, value in leaves(OmegaConf.to_container(config)):
        group = key.removesuffix("._target_")
        require(
            group not in base.hydra.runtime.choices or group == key or chosen.get(group),
            f"The primary config gives {key} without choosing a {group}. Put that {group} in "
            f"{group}/NAME.yaml, and add `- {group}: NAME` to the defaults list.",
        )
        # A value that the file states wins over a preset's, even where it is the default.
        if not key.startswith(skipped) and (key in stated or packaged.get(key, _ABSENT) != value):
            is_new = key not in packaged and key.split(".")[0] not in ("graph", "experiment")
            yield "++" * (is_new and not loader.options(key)) + as_override(key, value)


def _repeating(
    run: Path, config: dict[str, Any], folders: list[Path], words: list[str]
) -> tuple[list[Path], list[str]]:
    """The run's own overrides, and every value whose default has changed since it was done."""
    overrides = [*(f"{g}={option}" for g, option in config["choices"].items()), "preset=none"]
    with suppress(OSError, ValueError, KeyError):
        record = records.read_run(run)
        overrides = record["overrides"]
        folders = folders + [Path(f) for f in record["config_dirs"] if Path(f).is_dir()]
    composer = Composer(folders)
    for step in ("seed", "backbone", *config["choices"]):  # a model follows its backbone
        if step == "seed" or step in config["choices"]:
            today = dict(leaves(resolve(composer.compose(overrides).config)))
            overrides += [
                "++" * (key not in today) + as_override(key, value)
                for key, value in leaves({step: config[step]})
                if today.get(key, _ABSENT) != value and ".hints" not in key
            ]
    chosen_anew = {key_of(word) for word in words} & set(config["choices"])
    kept = [o for o in overrides if key_of(o).replace("/", ".").split(".")[0] not in chosen_anew]
    kept += [as_override(key, config[key]) for key in ("out", "threads", "save_model")]
    if config["data_dir"] and Path(config["data_dir"]).is_dir():
        kept.append(as_override("data_dir", config["data_dir"]))
    return folders, [*kept, *["logger=none"] * (len(config["logger"]) == 1), *words]


def _folder(entry: str) -> Path:
    if not entry.startswith("pkg://"):
        return Path(entry.removeprefix("file://"))
    try:
        return Path(next(iter(import_module(entry[len("pkg://") :].replace("/", ".")).__path__)))
    except (ImportError, AttributeError):
        raise UsageError(f"hydra.searchpath names {entry}, which cannot be imported.") from None
