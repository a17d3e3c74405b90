from srnc_exp.runs.launchers.pool import Pool
from tests.runs.pool_jobs import Errand


def test_a_worker_serves_many_jobs_and_is_replaced_when_killed():
    with Pool(1, []) as pool:
        outcomes = list(pool.run(map(Errand, ["pid", "raise", "pid", "kill", "pid"])))
    first, raised, second, killed, third = outcomes
    assert first.value == second.value != third.value
    assert (raised.state, raised.message) == ("failed", "ValueError: no")
    assert killed.state == "failed" and "SIGKILL" in killed.message


def test_a_job_that_is_held_elsewhere_is_asked_again_after_the_others(tmp_path):
    jobs = [Errand("wait", tmp_path / "flag"), Errand("touch", tmp_path / "flag")]
    with Pool(1, []) as pool:
        assert [outcome.name for outcome in pool.run(jobs)] == ["touch", "wait"]
