"""The files that a finished run leaves beside its record."""

from pathlib import Path

from omegaconf import DictConfig

from srnc_exp.evaluation.result import Result
from srnc_exp.store.predictions import write_predictions, write_probabilities
from srnc_exp.store.storage import write_tree


def write_result_files(folder: Path, config: DictConfig, result: Result) -> None:
    # Here, since planning a sweep and showing its status need neither.
    from srnc_exp.inference.loading import model_of
    from srnc_exp.runs.review import write_review_files

    write_predictions(folder / "predictions.csv", result.nodes)
    write_probabilities(folder / "probabilities.npy", result.nodes)
    if result.arrays:
        write_tree(folder / "arrays.safetensors", result.arrays)
    if "groups" in result.details and len(result.trained.target) == len(result.nodes.ids):
        write_review_files(folder, result, with_map=config.save_model)
    if config.save_model:
        try:
            model_of(config, result).write(folder)
        except Exception as error:  # whatever a user's model holds, its scores are worth keeping
            message = f"The model was not saved, so `predict` cannot use this run: {error}"
            result.warnings.append({"kind": "model_not_saved", "message": message})
