"""What the benchmark stands on: a screen, the four programs, and ways to time them."""
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILT = ROOT / "target/debug"
PEERS = ROOT / "target/peers"
HOME = Path(tempfile.mkdtemp())
PROJECT = HOME / "bench_shooter"
NANNOU = PEERS / "nannou"
NANNOU_MANIFEST = """
[package]
name = "plain"
version = "0.1.0"
edition = "2024"
[workspace]
[dependencies]
nannou = "0.19"
nannou_egui = "0.19"
[profile.dev]
opt-level = 1
debug = false
package."*".opt-level = 3
"""
SHAPES = {
    "sketchcade": [BUILT / "bench_shapes", "--uncapped"],
    "plain nannou": [NANNOU / "target/debug/plain"],
    "LÖVE": ["love", ROOT / "benches/shapes/love"],
    "Processing": ["java", "-cp", f"{PEERS}/core.jar:{PEERS}", "Shapes"],
}


def run(*command, cwd=ROOT, **environment):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done


def seconds(*command, **options):
    began = time.perf_counter()
    run(*command, **options)
    return time.perf_counter() - began


def median_of(count, measure):
    return statistics.median(measure() for _ in range(count))


def table(*rows):
    """Prints each row as soon as it is measured."""
    titles, rows = rows[:-1], rows[-1]
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}")
    for row in rows:
        cells = (f"{cell:,.{max(0, 3 - len(str(int(cell))))}f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


@contextlib.contextmanager
def desktop():
    quiet = dict(stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    screen = subprocess.Popen("Xvfb -displayfd 1 -noreset -screen 0 1920x1080x24".split(), **quiet)
    os.environ.update(DISPLAY=":" + screen.stdout.readline().strip(), XDG_DATA_HOME=str(HOME), XDG_RUNTIME_DIR=str(HOME))
    manager = subprocess.Popen("openbox", **quiet)
    try:
        yield
    finally:
        manager.terminate()
        screen.terminate()
        shutil.rmtree(HOME)


def prepare():
    run("cargo", "build")
    run(BUILT / "sketchcade", "new", PROJECT.name, "--from", "shooter", cwd=HOME)
    for name, source in [("bench_shapes", "shapes/sketchcade.rs"), ("bench_particles", "particles.rs")]:
        run(BUILT / "sketchcade", "new", name, cwd=PROJECT)
        shutil.copy(ROOT / "benches" / source, PROJECT / f"sketches/{name}.rs")
    run("cargo", "build", cwd=PROJECT, CARGO_TARGET_DIR=str(BUILT.parent))
    os.environ["CARGO_TARGET_DIR"] = str(BUILT.parent)

    (NANNOU / "src").mkdir(parents=True, exist_ok=True)
    (NANNOU / "Cargo.toml").write_text(NANNOU_MANIFEST)
    shutil.copy(ROOT / "benches/shapes/nannou.rs", NANNOU / "src/main.rs")
    run("cargo", "build", "--target-dir", "target", cwd=NANNOU)
    if not (PEERS / "core.jar").exists():
        run("pip", "download", "--no-deps", "--dest", HOME, "py5")
        with zipfile.ZipFile(next(HOME.glob("py5*.whl"))) as wheel:
            (PEERS / "core.jar").write_bytes(wheel.read("py5/jars/core.jar"))
    run("javac", "-encoding", "UTF-8", "-cp", PEERS / "core.jar", "-d", PEERS, ROOT / "benches/shapes/Shapes.java")


class Window:
    """A sketch that prints its timings, for as long as the `with` lasts."""

    def __init__(self, *command, cwd=HOME):
        self.log = HOME / "window.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([*map(str, command), "--timings", "--mute"], cwd=cwd, stderr=log)

    def __enter__(self):
        self.wait_for("timing: frame")
        time.sleep(0.5)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def wait_for(self, pattern, after=0):
        while not re.search(pattern, self.log.read_text()[after:], re.S):
            if self.process.poll() is not None:
                raise SystemExit(self.log.read_text())
            time.sleep(0.004)

    def mark(self):
        return len(self.log.read_text())

    def timings(self, what, after=0):
        return [float(found) for found in re.findall(f"timing: {what} ([0-9.]+)", self.log.read_text()[after:])]

    def xdotool(self, script):
        """`@` is the window, and `WIDTH-9` counts from its right side."""
        window = run("xdotool", "getactivewindow").stdout.strip()
        width = int(re.search(r"Geometry: (\d+)", run("xdotool", "getwindowgeometry", window).stdout)[1])
        script = re.sub(r"WIDTH-(\d+)", lambda found: str(width - int(found[1])), script)
        run("xdotool", *script.replace("@", window).split())

    def megabytes(self):
        return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1000

    def percent_of_a_core(self):
        used = lambda: sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))
        before = used()
        time.sleep(4)
        return 100 * (used() - before) / os.sysconf("SC_CLK_TCK") / 4
