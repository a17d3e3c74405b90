import errno
import fcntl
import json
import os

import pytest

from srnc_exp.commands import main as cli


@pytest.mark.parametrize("sized", [True, False])
@pytest.mark.parametrize("name", ["predictions.csv", "probabilities.npy"])
def test_a_run_with_a_truncated_file_is_not_finished(bench, capsys, name, sized):
    bench.run()
    path, result = bench.folder() / name, bench.folder() / "result.json"
    if not sized:
        result.write_text(json.dumps({k: v for k, v in bench.records()[0].items() if k != "bytes"}))
    assert bench.run() == 0 and len(bench.episodes()) == 2
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    cli.main(["status", str(bench.out)])
    assert "changed after the run" in capsys.readouterr().out
    assert bench.run() == 0
    assert path.read_bytes() == whole


@pytest.mark.parametrize("name", ["runs", "work", "locks"])
def test_a_file_in_place_of_a_folder_is_refused_before_training(bench, capsys, name):
    bench.out.mkdir()
    (bench.out / name).write_text("mine")
    assert bench.run() == 2
    assert f"{bench.out / name} must be a folder" in capsys.readouterr().err
    assert bench.episodes() == [] and (bench.out / name).read_text() == "mine"


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS])
@pytest.mark.parametrize("words", [[], ["-m"]])
def test_a_file_system_without_locks_gets_a_cure(
    bench, no_workers, monkeypatch, capsys, number, words
):
    def refuse(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(fcntl, "flock", refuse)
    assert bench.run(*words) == 2
    assert "-o flock" in capsys.readouterr().err
