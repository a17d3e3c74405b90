"""The files that a finished run leaves beside its record."""

from pathlib import Path

from omegaconf import DictConfig

from srnc_exp.evaluation.result import Result
from srnc_exp.store.predictions import write_predictions, write_probabilities
from srnc_exp.store.storage import write_tree


def write_result_files(folder: Path, config: DictConfig, result: Result) -> None:
    # Here, since planning a sweep and showing its status need neither.
    from srnc_exp.inference.loading import model_of
    from srnc_exp.review.files import write_handover, write_review_files

    write_predictions(folder / "predictions.csv", result.nodes)
    write_probabilities(folder / "probabilities.npy", result.nodes)
    if result.arrays:
        write_tree(folder / "arrays.safetensors", result.arrays)
    is_reviewed = "groups" in result.details or (
        config.save_model and result.trained.dataset.layout
    )
    if is_reviewed and len(result.trained.target) == len(result.nodes.ids):
        write_review_files(folder, result, for_a_person=config.save_model)
    elif config.previous is not None:  # accepted labels pass through a run without groups too
        write_handover(folder, result, {})
    if config.save_model:
        try:
            model_of(config, result).write(folder)
        except (OSError, MemoryError):  # these may pass, so the run fails and is tried again
            raise
        except Exception as error:  # a model that can never be saved still has scores worth keeping
            message = f"The model was not saved, so `predict` cannot use this run: {error}"
            result.warnings.append({"kind": "model_not_saved", "message": message})
