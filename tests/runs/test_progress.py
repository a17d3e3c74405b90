from types import SimpleNamespace

from srnc_exp.runs import progress
from srnc_exp.runs.progress import ProgressDisplay
from srnc_exp.runtime import Event


def test_lines_give_the_time_left_at_each_stages_own_pace(monkeypatch, capsys):
    clock = SimpleNamespace(monotonic=lambda: now)
    monkeypatch.setattr(progress, "time", clock)
    now = 0
    display = ProgressDisplay("run")
    for seconds, stage, step in [(50, "a", 1), (80, "a", 11), (100, "b", 1), (120, "b", 81)]:
        now = seconds
        display.step(Event(stage, step, 111, {}))
    assert [line.strip() for line in capsys.readouterr().err.splitlines()] == [
        "a 1/111",
        "a 11/111  up to 5 min left",
        "b 1/111",
        "b 81/111  up to 8 s left",
    ]
