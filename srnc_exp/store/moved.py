"""Import paths of the release whose modules have moved. Each is an alias of its new place."""

import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "srnc_exp.cache": "srnc_exp.store.cache",
    "srnc_exp.cli": "srnc_exp.commands.main",
    "srnc_exp.fingerprint": "srnc_exp.store.fingerprint",
    "srnc_exp.fitted": "srnc_exp.store.fitted",
    "srnc_exp.hardware": "srnc_exp.config.hardware",
    "srnc_exp.instantiate": "srnc_exp.config.instantiate",
    "srnc_exp.models.recommended.groups": "srnc_exp.released.groups",
    "srnc_exp.new_rows": "srnc_exp.inference.new_rows",
    "srnc_exp.predict": "srnc_exp.commands.predict",
    "srnc_exp.records": "srnc_exp.store.records",
    "srnc_exp.report.curves": "srnc_exp.report.dashboard.curves",
    "srnc_exp.report.page": "srnc_exp.released.dashboard",
    "srnc_exp.report.page_data": "srnc_exp.released.dashboard",
    "srnc_exp.result": "srnc_exp.evaluation.result",
    "srnc_exp.saved_model": "srnc_exp.inference.saved_model",
    "srnc_exp.search_space": "srnc_exp.models.search_space",
    "srnc_exp.storage": "srnc_exp.store.storage",
    "srnc_exp.runs.fetch": "srnc_exp.commands.fetch",
    "srnc_exp.runs.folder": "srnc_exp.store.run_folder",
    "srnc_exp.runs.groups": "srnc_exp.commands.printing",
    "srnc_exp.runs.predictions": "srnc_exp.store.predictions",
    "srnc_exp.runs.single": "srnc_exp.commands.run",
    "srnc_exp.runs.slurm_queue": "srnc_exp.store.slurm_queue",
    "srnc_exp.runs.status": "srnc_exp.commands.status",
    "srnc_exp.runs.sweep": "srnc_exp.commands.sweep",
    "srnc_exp.runs.tune": "srnc_exp.commands.tune",
    "srnc_exp.features.scaling": "srnc_exp.nn.scaling",
}


class MovedModules(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])
