"""The dashboard: one HTML file that holds its own style, scripts, data and figures."""

import base64
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from srnc_exp.errors import UsageError

_HERE = Path(__file__).parent


def to_html(data: dict[str, Any]) -> str:
    environment = Environment(
        loader=FileSystemLoader(_HERE), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    modules = {
        script.name: f"data:text/javascript;base64,{base64.b64encode(script.read_bytes()).decode()}"
        for script in _HERE.glob("scripts/*.js")
    }
    return environment.get_template("index.html").render(
        data=data,
        modules=modules,
        style=(_HERE / "style.css").read_text(encoding="utf-8"),
        plotly=_plotly_script().read_text(encoding="utf-8"),
        nonce=secrets.token_urlsafe(),  # only scripts that bear it run
    )


def _plotly_script() -> Path:
    """Found without importing Plotly, which would take longer than the rest of a small report."""
    spec = find_spec("plotly")
    if not spec or not spec.origin:
        raise UsageError("The dashboard needs Plotly: pip install plotly")
    return Path(spec.origin).parent / "package_data" / "plotly.min.js"
