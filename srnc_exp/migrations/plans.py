"""Sweep plans. Their format is still 1, with one field more."""

from typing import Any


def upgraded_plan(plan: dict[str, Any]) -> dict[str, Any]:
    typed = [str(word).lstrip("+").lower() for word in plan.get("command") or []]
    return {"accept_old_code": "accept_old_code=true" in typed} | plan
