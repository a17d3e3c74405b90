"""Runs' records. Their format is still 1, but a full disk once left a run with no model."""

from contextlib import suppress
from typing import Any


def upgraded_run(record: dict[str, Any]) -> dict[str, Any]:
    """Its warning gets a kind of its own, since `model_not_saved` means that none can ever be."""
    with suppress(KeyError, TypeError):  # damaged warnings must not cost the scores
        for warning in record["warnings"]:
            if warning["kind"] == "model_not_saved" and "[Errno" in warning["message"]:
                warning["kind"] = "model_not_written"
    return record
