"""The dashboard: one HTML file that holds its own style, script, data and figures."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from srnc_exp.report import layout
from srnc_exp.report.figures.drawing import Drawn
from srnc_exp.report.sheet import Sheet
from srnc_exp.report.table import Table

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("dom.js", "charts.js", "run_list.js", "run_page.js", "main.js")


@dataclass(frozen=True)
class Section:
    table: Table
    sheets: list[Sheet]  # the results, then the paired tests if there are any
    figures: list[Drawn]


def to_html(sections: Sequence[Section], data: dict[str, Any], problems: Sequence[str]) -> str:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    script = "\n".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in _SCRIPTS)
    return environment.get_template("index.html").render(
        sections=sections,
        data=data,
        problems=problems,
        written=datetime.now().astimezone().strftime("%Y-%m-%d %H:%M"),
        style=(_TEMPLATES / "style.css").read_text(encoding="utf-8"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        facts=layout.facts,
        commands=layout.commands,
        # As an image, an SVG can run no script and its ids cannot clash with another's.
        inline=lambda svg: (
            "data:image/svg+xml;base64," + base64.b64encode(svg.read_bytes()).decode()
        ),
    )
