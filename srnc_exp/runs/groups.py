"""The candidate new classes of a run, in a few lines for the terminal."""

from typing import Any

_GROUPS_SHOWN, _KEYWORDS_SHOWN, _TEXT_SHOWN = 5, 5, 80


def describe_groups(groups: list[dict[str, Any]]) -> list[str]:
    if not groups:
        return []
    lines = [f"Rows called unknown: {sum(group['size'] for group in groups):,}"]
    for group in groups[:_GROUPS_SHOWN]:
        keywords, typical = ", ".join(group["keywords"][:_KEYWORDS_SHOWN]), group["typical"][0]
        lines.append(f"  cluster {group['cluster']} ({group['size']:,}) {keywords}")
        if typical["text"]:
            lines.append(f"    such as {typical['id']}: {typical['text'][:_TEXT_SHOWN]}")
    if len(groups) > _GROUPS_SHOWN:
        lines.append(f"  and {len(groups) - _GROUPS_SHOWN} smaller clusters")
    # A user's text could hold a terminal's escape codes.
    return ["".join(filter(str.isprintable, line)).rstrip() for line in lines]
