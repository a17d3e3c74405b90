"""The data in a built page, as its scripts see it."""

import base64
import json
import re
import zlib


def page_data(out):
    """With each packed piece opened. `out` is the folder's path."""
    page = (out / "report" / "index.html").read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="data">(.*?)</script>', page)[1])
    for entry in data["tables"] + data["studies"]:
        entry |= unpack(entry.pop("page"))
    for kind in ("pages", "rows"):
        data[kind] = {name: unpack(text) for name, text in data[kind].items()}
    return data | unpack(data.pop("index"))


def unpack(text):
    return json.loads(zlib.decompress(base64.b64decode(text)))
