import errno
import fcntl
import hashlib
import io
import os
import socket
import subprocess
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from srnc_exp.datasets import download
from srnc_exp.datasets.files import RemoteFile, content_digest, locate, pinned
from srnc_exp.errors import UsageError
from srnc_exp.runtime import Runtime, using

CONTENT = b"nodes and edges"
SHA256 = hashlib.sha256(CONTENT).hexdigest()


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("inner/raw/a.txt", CONTENT)
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = zipped() if self.path == "/zip" else CONTENT
        busy = self.path == "/busy" and len(self.server.requests) < 3
        self.send_response(404 if self.path == "/gone" else 503 if busy else 200)
        self.send_header("Content-Length", str(len(body) + (self.path == "/cut")))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(download, "_PAUSES_IN_SECONDS", (0, 0, 0))


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def find(file, folder, announce=None):
    with using(Runtime(data_dir=folder / "data", cache_dir=folder / "cache", announce=announce)):
        return locate(file)


def test_parallel_jobs_download_once_and_never_into_data_dir(server, tmp_path):
    file = RemoteFile("set/file", f"{server.url}/file", SHA256)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: find(file, tmp_path).read_bytes(), range(4))) == {CONTENT}
    assert server.requests == ["/file"]
    assert not (tmp_path / "data").exists()


def test_data_dir_comes_first_and_is_not_checked(server, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/file").write_text("mine")
    assert find(RemoteFile("file", server.url, SHA256), tmp_path).read_text() == "mine"
    assert not server.requests


def test_an_archive_is_unpacked_under_its_new_name(server, tmp_path):
    folder = find(RemoteFile("renamed", f"{server.url}/zip", zipped_folder="inner"), tmp_path)
    assert folder.name == "renamed"
    assert (folder / "raw/a.txt").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("path", "options", "message"),
    [
        ("/file", {"sha256": "0" * 64}, "checksum"),
        ("/file", {"git_blob": "0" * 40}, "checksum"),
        ("/gone", {}, "HTTP 404 Not Found"),
        ("/cut", {}, "download failed"),
        ("/file", {"zipped_folder": "inner"}, "not a zip file"),
    ],
)
def test_a_bad_download_leaves_no_file(server, tmp_path, path, options, message):
    with pytest.raises(UsageError, match=message):
        find(RemoteFile("file", server.url + path, **options), tmp_path)
    assert all(left.suffix == ".lock" for left in (tmp_path / "cache/downloads").iterdir())


@pytest.mark.parametrize(("path", "tries"), [("/busy", 3), ("/cut", 4), ("/gone", 1)])
def test_only_a_passing_fault_is_tried_again(server, tmp_path, path, tries):
    with nullcontext() if path == "/busy" else pytest.raises(UsageError):
        assert find(RemoteFile("file", server.url + path), tmp_path).read_bytes() == CONTENT
    assert len(server.requests) == tries


def test_a_git_blob_hash_is_the_one_that_git_gives(server, tmp_path):
    blob = subprocess.check_output(["git", "hash-object", "--stdin"], input=CONTENT).decode()
    assert find(RemoteFile("file", server.url, git_blob=blob.strip()), tmp_path).exists()


def test_the_one_file_of_unknown_sha256_has_a_git_blob_hash():
    assert pinned("planetoid/ind.pubmed.allx").git_blob.startswith("3b86bccf")


def test_a_download_is_as_readable_as_the_umask_says(server, tmp_path):
    before = os.umask(0o002)
    try:
        path = find(RemoteFile("file", server.url), tmp_path)
    finally:
        os.umask(before)
    assert path.stat().st_mode & 0o777 == 0o664


def test_a_long_download_shows_progress(server, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "_SECONDS_BETWEEN_LINES", 0)
    lines = []
    find(RemoteFile("file", server.url), tmp_path, lines.append)
    assert lines == [f"Downloading {server.url}", "  0.0 of 0.0 MB"]


def test_a_cache_without_locks_still_takes_downloads(server, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    assert find(RemoteFile("file", server.url), tmp_path).read_bytes() == CONTENT


def test_with_no_network_the_error_says_what_to_put_where(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/file"
        with pytest.raises(UsageError) as refusal:
            find(RemoteFile("set/file", url), tmp_path)
    assert url in str(refusal.value)
    assert str(tmp_path / "data/set/file") in str(refusal.value)


def test_a_changed_file_gets_a_new_digest(tmp_path):
    (tmp_path / "a").write_text("one")
    before = content_digest(tmp_path)
    (tmp_path / "a").write_text("other")
    assert content_digest(tmp_path) != before
