"""As much of W&B's server as its client needs to open, resume and finish a run."""

import gzip
import json
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class WandbServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.runs = defaultdict(lambda: {"history": [], "summary": {}})
        self.answering = threading.Event()  # cleared: requests hang
        self.answering.set()

    def handle_error(self, *_):
        pass  # a client that was killed

    def query(self, text, variables):
        if "upsertBucket" in text:
            name = variables.get("name") or variables["id"]
            run = self.runs[name]
            run |= {key: value for key, value in variables.items() if value}
            project = {"id": "1", "name": run["project"], "entity": {"name": run["entity"]}}
            return {"upsertBucket": {"bucket": {"id": name, "name": name, "project": project}}}
        if "RunResumeStatus" in text and variables["name"] in self.runs:
            history = self.runs[variables["name"]]["history"]
            bucket = {
                "id": variables["name"],
                "historyLineCount": len(history),
                "historyTail": json.dumps([json.dumps(row) for row in history[-1:]]),
                "wandbConfig": '{"t": 1}',
                **{"logLineCount": 0, "eventsLineCount": 0, "eventsTail": "[]"},
                **{"summaryMetrics": "{}", "config": "{}"},
            }
            return {"model": {"bucket": bucket}}
        if "viewer" in text:
            return {"viewer": {"id": "1", "entity": "lab", "username": "user", "flags": "{}"}}
        if "createRunFiles" in text:
            return {"createRunFiles": {"runID": "1", "uploadHeaders": [], "files": []}}
        return {}

    def stream(self, name, body):
        run, files = self.runs[name], body.get("files") or {}
        run["history"] += map(json.loads, files.get("wandb-history.jsonl", {}).get("content", []))
        for line in files.get("wandb-summary.json", {}).get("content", []):
            run["summary"] = json.loads(line)
        if body.get("complete"):
            run["exit_code"] = body.get("exitcode")
        return {}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        body = json.loads(gzip.decompress(raw) if self.headers["Content-Encoding"] else raw)
        self.server.answering.wait()
        if self.path.endswith("file_stream"):
            answer = self.server.stream(self.path.split("/")[-2], body)
        else:
            answer = {"data": self.server.query(body["query"], body.get("variables") or {})}
        content = json.dumps(answer).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
