"""Keeps the runs of one setting apart where different code, or other weights, made them."""

from collections.abc import Sequence

from srnc_exp.store.records import Record
from srnc_exp.store.storage import short_hash


def code_versions(runs: Sequence[Record], plans: Sequence[Record]) -> dict[str, str]:
    """By run id. A run that a sweep kept with accept_old_code counts as of that sweep's code."""
    accepted = {
        cell["id"]: (plan["created"], cell["code"])
        for plan in plans
        if plan.get("accept_old_code")
        for cell in plan["cells"]
    }
    versions = {}
    for run in runs:
        when, code = accepted.get(run["id"], ("", ""))
        if str(run.get("finished")) > when:
            code = (run.get("code") or {}).get("fingerprint", "")
        weights = (run.get("details") or {}).get("pretrained_weights")
        versions[run["id"]] = short_hash([code, weights]) if weights else str(code)
    return versions


def kept_apart(runs: Sequence[Record], plans: Sequence[Record]) -> list[Record]:
    """The runs, with a setting of their own for those that are not of their setting's last code.

    Everything in a report averages by setting, so nothing pools two versions.
    """
    versions = code_versions(runs, plans)
    finished = (run for run in runs if run["status"] == "finished")
    in_order = sorted(finished, key=lambda run: str(run.get("finished")))
    latest = {run["setting"]: versions[run["id"]] for run in in_order}
    return [
        run
        if run["status"] != "finished" or versions[run["id"]] == latest[run["setting"]]
        else run | {"setting": f"{versions[run['id']][:6]}{run['setting']}", "outdated": True}
        for run in runs
    ]
