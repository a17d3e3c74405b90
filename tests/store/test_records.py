import json

import pytest

from srnc_exp.store import records

GOOD = {
    **{"format": 1, "status": "finished", "id": "run", "seed": 0, "setting": "s", "choices": {}},
    **{"metrics": {"val": {"micro_f1": 0.5}}, "seconds": {"fit": 1}, "code": {}},
}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "No such file"),
        (b"\xff\x00", "not JSON"),
        ([], "'format'"),
        (GOOD | {"format": 2}, "format 2"),
        (GOOD | {"id": "other"}, "holds the run other"),
        (GOOD | {"metrics": {"val": {"micro_f1": "high"}}}, "not a number"),
        (GOOD | {"status": "failed"}, "'error'"),
    ],
)
def test_a_corrupt_folder_is_named_and_skipped(tmp_path, content, reason):
    for name, record in {"good": GOOD | {"id": "good"}, "run": content}.items():
        folder = records.run_folder(tmp_path, name)
        folder.mkdir(parents=True)
        if record is not None:
            data = record if isinstance(record, bytes) else json.dumps(record).encode()
            (folder / "result.json").write_bytes(data)
    found, (corrupt,) = records.read_runs(str(tmp_path))
    assert [record["id"] for record in found] == ["good"]
    assert corrupt.path.name == "run" and reason in corrupt.reason
