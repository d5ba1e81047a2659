"""How quickly the server answers while every core is solving."""

import re
import subprocess

import httpx

from benchmarks.measure import TRICKWISE, duration, header, row, timed

SEATS = {"north": "h3H3m6M9", "south": "bh5m15M18"}


def measure(api: httpx.Client) -> None:
    def post(path: str, **body: object) -> dict:
        return api.post(path, params={"view": True}, json=body).raise_for_status().json()

    run = post("contracts", **SEATS, contracts=["4H"])["run"]
    requests = {
        "The reading under a box": lambda n: post("explain", text=f"bm{n % 20}M{20 + n % 17}s4Q0"),
        "Rescoring 500 deals": lambda n: post(
            "contracts", run=run, contracts=["2H", f"{3 + n % 4}H"], vul="ns", why="south"
        ),
    }
    header("During a solve", "Median", "Slowest of 50", "Target")
    long_study = {"contracts": ["3NT"], "deals": 100_000}
    with api.stream(
        "POST", "contracts", json=long_study, headers={"Accept": "application/x-ndjson"}
    ) as solving:
        lines = solving.iter_lines()
        next(line for line in lines if re.search(r'"Solving", "done": [1-9]', line))
        for name, request in requests.items():
            times = sorted(timed(lambda n=n, request=request: request(n)) for n in range(50))
            row(name, duration(times[25]), duration(times[-1]), "100 ms")


def main() -> None:
    command = [*TRICKWISE, "serve", "--port", "0", "--no-browser", "--no-cache"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline()).group()
            with httpx.Client(base_url=url + "api", timeout=120, trust_env=False) as api:
                measure(api)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
