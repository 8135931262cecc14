"""How long it takes to get a picture out, and how much memory."""

import os
import subprocess
import time
from collections.abc import Iterator

from rig import BUILT, HOME, run, table

SKETCHES = [
    ("`hello`, one circle", "hello", 120),
    ("`platformer`, with pictures", "platformer", 120),
    ("`flow_field`, which never wipes", "flow_field", 120),
]


def measure(name: str, ticks: int, option: str, file: str) -> tuple[float, float]:
    """The seconds and the most megabytes of one headless run."""
    began = time.perf_counter()
    command = [str(part) for part in (BUILT / name, "--headless", "--seed", 1, "--ticks", ticks, option, HOME / file)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def exports() -> None:
    run("cargo", "build")

    def rows() -> Iterator[list[object]]:
        for title, name, ticks in SKETCHES:
            svg, _ = measure(name, ticks, "--svg", "a.svg")
            frames, _ = measure(name, ticks, "--frames", name)
            poster, memory = measure(name, ticks, "--poster", "a.png")
            yield [title, svg, (HOME / "a.svg").stat().st_size // 1000, frames, poster, memory]

    table("120 ticks", "`--svg`, s", "kB", "`--frames`, s", "`--poster` on A1, s", "Its memory, MB", rows())
