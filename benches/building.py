"""How long a build takes: the first one, and from saving an edit to seeing it."""

import random
import re
import shutil
import statistics
import struct
import time
from collections.abc import Iterator
from pathlib import Path

import rig
from rig import BUILT, HOME, ROOT, Window, median_of, run, seconds, table

EDITS = 7


def size_of(folder: Path) -> int:
    """In megabytes."""
    return int(run("du", "-sm", folder).stdout.split()[0])


def first_build() -> None:
    def cold(name: str, project: Path, target: Path, *options: str) -> list[object]:
        run("cargo", "fetch", cwd=project)
        shutil.rmtree(target, ignore_errors=True)
        taken = seconds("cargo", "build", "--target-dir", target, *options, cwd=project)
        return [name, taken, size_of(target)]

    def rows() -> Iterator[list[object]]:
        target = HOME / "cold"
        yield cold("sketchcade, `shooter`", ROOT, target, "--bin", "shooter")
        yield ["Then `cargo test`'s build", seconds("cargo", "test", "--no-run", "--target-dir", target), size_of(target)]
        yield cold("sketchcade, the command, for lesson 1", ROOT, target, "--bin", "sketchcade")
        # The other parts go on to use these builds.
        for name, peer in [("Plain nannou with egui", "nannou"), ("macroquad", "macroquad")]:
            project = rig.peer_project(peer)
            yield cold(name, project, project / "target", "--bin", peer)

    table("First build", "Seconds", "MB", rows())


def pixel(x: int, y: int) -> tuple[int, int, int]:
    """Reads the screen itself, from the file that Xvfb keeps it in."""
    with (HOME / "Xvfb_screen0").open("rb") as screen:
        header = struct.unpack(">25I", screen.read(100))
        screen.seek(header[0] + 12 * header[19] + y * header[12] + 4 * x)
        blue, green, red = screen.read(3)
    return red, green, blue


def rebuild(project: Path, source: Path, *options: str) -> float:
    """One `cargo build`, after a change to a number that only drawing uses."""
    text, count = re.subn(r"16\.0\d*", f"16.0{random.randrange(9999)}", source.read_text(), count=1)
    assert count == 1
    source.write_text(text)
    return seconds("cargo", "build", *options, cwd=project)


def save_to_screen(name: str, source: Path, options: list[object]) -> tuple[float, float, float]:
    """The median times until an edit of the code and one of a number are on screen, and of macroquad's rebuilds."""
    peer = rig.peer("macroquad").parents[2]
    original = source.read_text()
    code: list[float] = []
    numbers: list[float] = []
    theirs: list[float] = []
    try:
        with Window(BUILT / "sketchcade", "watch", name, *options, cwd=ROOT) as window:
            window.xdotool("windowmove --sync @ 0 0")
            for shade in range(100, 100 + EDITS + 1):
                theirs.append(rebuild(peer, peer / "src/bin/ball.rs", "--bin", "ball", "--target-dir", "target"))
                # The two forms of the colour take turns, so only the second edit of a round is just of a number.
                form = "rgb({}, 9, 9)" if shade % 2 else "rgba({}, 9, 9, 255)"
                for times, red in [(code, shade), (numbers, shade + 50)]:
                    text, count = re.subn(r"canvas\.background\(.*\);", f"canvas.background({form.format(red)});", original)
                    assert count == 1
                    began = time.perf_counter()
                    source.write_text(text)
                    while pixel(7, 333) != (red, 9, 9):
                        assert time.perf_counter() - began < 60, window.log.read_text()
                        time.sleep(0.001)
                    times.append(time.perf_counter() - began)
                    time.sleep(2)
    finally:
        source.write_text(original)
    return statistics.median(code[1:]), statistics.median(numbers[1:]), statistics.median(theirs[1:])


def editing() -> None:
    run("cargo", "build")
    shooter, hour = ROOT / "sketches/shooter.rs", ["--replay", rig.an_hour_of("shooter"), "--set", "lives=0"]
    cases: list[tuple[str, str, Path, list[object]]] = [
        ("`shooter`, 5 seconds in", "shooter", shooter, [*hour, "--at", 300]),
        ("`shooter`, 10 minutes in", "shooter", shooter, [*hour, "--at", 36_000]),
        ("The exercise `bounce`, playing", "bounce", ROOT / "lessons/exercises/bounce.rs", []),
    ]

    def rows() -> Iterator[list[object]]:
        for title, name, source, options in cases:
            code, number, theirs = save_to_screen(name, source, options)
            yield [title, theirs * 1000, code * 1000, f"{code / theirs:.2f}×", number * 1000, f"{number / theirs:.2f}×"]

    table("ms", "macroquad's rebuild alone", "An edit of code", "/ macroquad", "An edit of a number", "/ macroquad", rows())

    def check() -> float:
        answer = HOME / "pool.rs"
        answer.write_text((ROOT / "lessons/solutions/pool.rs").read_text() + f"// {random.random()}\n")
        return seconds(BUILT / "sketchcade", "check", "pool", "--file", answer)

    def others() -> Iterator[list[object]]:
        yield ["`check` of an edited exercise", median_of(5, check)]
        for student in range(30):
            folder = HOME / f"class/student {student}"
            folder.mkdir(parents=True)
            answer = ROOT / f"lessons/{'solutions' if student % 3 else 'exercises'}/own_velocity.rs"
            (folder / answer.name).write_text(answer.read_text() + f"// {student}\n")
        # The first marking builds what it needs.
        times = [seconds(BUILT / "sketchcade", "grade", HOME / "class", "--csv", HOME / f"{n}.csv") for n in (1, 2)]
        yield ["`grade` of 30 students", times[1]]

    table("Command", "Seconds", others())
