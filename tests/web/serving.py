"""The real server, on a free port."""

import os
import re
import subprocess
import sys

import psutil


class Server:
    def __init__(self, port=0):
        command = [
            sys.executable,
            "-m",
            "trickwise",
            "serve",
            "--no-browser",
            "--no-cache",
            "--port",
            str(port),
        ]
        self.process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ)
        self.url, self.port = re.search(
            r"http://[^:]+:(\d+)/", self.process.stdout.readline()
        ).group(0, 1)

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def workers_seconds(self):
        return sum(child.cpu_times().user for child in self.process.children())
