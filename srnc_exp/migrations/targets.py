"""Classes that stored settings and users' YAML files name by an earlier `_target_`."""

from collections.abc import Mapping
from typing import Any

from srnc_exp.migrations.glam import with_todays_glam

_MOVED = {
    "nn.backbone_clusterer.BackboneClusterer": "nn.clusterers.any_backbone.BackboneClusterer",
    "nn.dec.DEC": "nn.clusterers.dec.DEC",
    "nn.dmon.DMoN": "nn.clusterers.dmon.DMoN",
    "nn.dgi.DGI": "nn.backbones.dgi.DGI",
    "nn.gat.GAT": "nn.backbones.gat.GAT",
    "nn.gcn.GCN": "nn.backbones.gcn.GCN",
    "nn.gcn_bn.BatchNormGCN": "nn.backbones.gcn_bn.BatchNormGCN",
    "nn.pyg.PyGBackbone": "nn.backbones.pyg.PyGBackbone",
    "nn.sage.SAGE": "nn.backbones.sage.SAGE",
    "nn.sgc.SGC": "nn.backbones.sgc.SGC",
    "runs.hydra_launcher.HydraLauncher": "runs.launchers.hydra.HydraLauncher",
    "runs.launchers.LocalLauncher": "runs.launchers.base.LocalLauncher",
    "runs.slurm.SlurmLauncher": "runs.launchers.slurm.SlurmLauncher",
    "runs.loggers.Logger": "runs.loggers.base.Logger",
    "runs.loggers.WandbLogger": "runs.loggers.base.WandbLogger",
}
_TODAY = {f"srnc_exp.{old}": f"srnc_exp.{new}" for old, new in _MOVED.items()}
_FIRST = {new: old for old, new in _TODAY.items()}


def with_todays_targets(settings: Any) -> Any:
    return with_todays_glam(_renamed(settings, _TODAY))


def with_first_targets(settings: Any) -> Any:
    """A run's id holds the name under which a class was first released, so no move changes it."""
    return _renamed(settings, _FIRST)


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    if not isinstance(value, dict):
        return value
    renamed = {key: _renamed(item, names) for key, item in value.items()}
    if isinstance(target := value.get("_target_"), str):
        renamed["_target_"] = names.get(target, target)
    return renamed
