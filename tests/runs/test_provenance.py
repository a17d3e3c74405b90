import os
import subprocess

from srnc_exp.runs.provenance import commit


def test_the_commit_is_read_without_writing_to_the_checkout(tmp_path):
    def git(*words):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *words]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    file, index, read = tmp_path / "model.py", tmp_path / ".git/index", commit.__wrapped__
    assert read(tmp_path) is None
    file.write_text("width = 8")
    git("init", "--quiet")
    git("add", ".")
    git("commit", "--message=Start")
    head, before = git("rev-parse", "--short", "HEAD"), index.read_bytes()
    os.utime(file, (1e9, 1e9))  # git would like to note the new time in its index
    (tmp_path / "untracked.csv").touch()
    assert read(tmp_path) == head
    assert index.read_bytes() == before
    file.write_text("width = 16")
    assert read(tmp_path) == f"{head}-dirty"
