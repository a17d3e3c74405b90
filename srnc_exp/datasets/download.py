"""One file over HTTP, tried again after a passing fault."""

import time
from pathlib import Path

import requests

from srnc_exp import runtime

_TIMEOUT_SECONDS = 30
_PAUSES_IN_SECONDS = (1, 2, 4)
_SECONDS_BETWEEN_LINES = 5


def download(url: str, path: Path) -> None:
    """Raises an OSError that says what went wrong."""
    runtime.say(f"Downloading {url}")
    for pause in (*_PAUSES_IN_SECONDS, None):
        try:
            return _stream(url, path)
        except requests.RequestException as error:
            if pause is None or not _may_pass(error):
                raise OSError(_cause(error)) from error
            runtime.say(f"  That failed ({_cause(error)}). Trying again in {pause} s.")
            time.sleep(pause)


def _stream(url: str, path: Path) -> None:
    with (
        requests.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as answer,
        path.open("wb") as file,
    ):
        answer.raise_for_status()
        size, last_line = answer.headers.get("Content-Length", ""), time.monotonic()
        total = f" of {int(size) / 1e6:,.1f}" if size.isdecimal() else ""
        for chunk in answer.iter_content(2**16):
            file.write(chunk)
            if time.monotonic() - last_line >= _SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                runtime.say(f"  {answer.raw.tell() / 1e6:,.1f}{total} MB")


def _may_pass(error: requests.RequestException) -> bool:
    answer = error.response
    return answer is None or answer.status_code in (408, 429) or answer.status_code >= 500


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"HTTP {error.response.status_code} {error.response.reason}"
    root: BaseException = error
    while earlier := root.__cause__ or root.__context__:
        root = earlier
    return getattr(root, "strerror", None) or str(root)
