import json

import pytest

from srnc_exp.store import records


@pytest.mark.parametrize(("cause", "is_final"), [("[Errno 28] No space", False), ("lambda", True)])
def test_a_released_run_whose_disk_was_full_may_save_its_model_yet(tmp_path, cause, is_final):
    record = {"format": 1, "id": tmp_path.name, "status": "finished", "seed": 0, "setting": "s"}
    record |= {"choices": {}, "metrics": {}, "seconds": {}, "code": {}}
    record["warnings"] = [{"kind": "model_not_saved", "message": cause}]
    (tmp_path / "result.json").write_text(json.dumps(record))
    read = records.read_run(tmp_path)
    assert read["warnings"][0]["message"] == cause
    assert bool(records.why_unsavable(read)) == is_final
