"""The measurements."""
import os
import random
import re
import shutil
import statistics
import subprocess
import time

from rig import BUILT, HOME, NANNOU, PROJECT, ROOT, SHAPES, Window, median_of, run, seconds, table

GAMES = ["bullets", "shooter", "disks", "hunger_snake", "coin_snake", "falling_blocks"]
KINDS = ["circles", "turned rectangles", "lines", "sprites", "changing text", "polygons", "mixed"]
HOUR = 216_000


def shapes():
    def row(kind, count):
        frame = lambda program: float(run(*program, KIND=str(kind), COUNT=str(count)).stdout.split()[-1])
        ours, *peers = map(frame, SHAPES.values())
        return [f"{count:,} {KINDS[kind]}", ours, *peers, f"{min(peers) / ours:.1f}×"]

    scenes = [(0, count) for count in (0, 1000, 10_000, 100_000)]
    scenes += [(kind, count) for kind in range(1, len(KINDS)) for count in (100, 10_000)]
    table("ms a frame", *SHAPES, "Best peer / ours", (row(*scene) for scene in scenes))


def an_hour_of(game):
    """Restless play that restarts every ten seconds, so that the game is never over for long."""
    dice, path = random.Random(1), HOME / f"{game}.replay"
    event = lambda: dice.choice(["tap Left", "tap Right", "tap Up", "tap Down", "tap Space", f"click {dice.randrange(600)} 200"])
    lines = (f"{tick} {'tap R' if tick % 600 == 0 else event()}" for tick in range(10, HOUR, 10))
    path.write_text("\n".join(["seed 1", *lines, f"{HOUR} end"]))
    return path


def first_frame(program):
    began = time.perf_counter()
    environment = os.environ | {"KIND": "0", "COUNT": "0"}
    with subprocess.Popen(program, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        next(line for line in process.stdout if b"shown" in line)
        process.kill()
    return time.perf_counter() - began


def edit(source, number):
    """Changes a number that only drawing uses."""
    text, count = re.subn(number + r"\d*", f"{number}{random.randrange(999)}", source.read_text(), count=1)
    assert count == 1
    source.write_text(text)


def rebuild(project, source, number, *options):
    def once():
        edit(project / source, number)
        return seconds("cargo", "build", *options, cwd=project)

    return median_of(7, once)


def a_class():
    for student in range(30):
        folder = HOME / f"class/student {student}"
        folder.mkdir(parents=True)
        shutil.copy(ROOT / f"lessons/{'solutions' if student % 3 else 'exercises'}/own_velocity.rs", folder)
    return HOME / "class"


def waiting():
    table("Seconds", *SHAPES, [["Start to first frame", *(median_of(5, lambda: first_frame(program)) for program in SHAPES.values())]])

    def game(name):
        program, demo = BUILT / name, ["--demo", "--seed", "1"]
        ticks = HOUR / median_of(3, lambda: seconds(program, "--headless", "--replay", an_hour_of(name))) / 1e6
        frames = []
        for options in ([], ["--at", "900"]):
            with Window(program, *demo, *options) as window:
                if options:
                    window.xdotool("key F2")
                mark = window.mark()
                time.sleep(4)
                frames.append(statistics.quantiles(window.timings("frame", mark), n=20)[-1])
        shot = seconds(program, "--headless", *demo, "--ticks", 600, "--screenshot", HOME / "a.png") * 1000
        gif = seconds(program, "--headless", *demo, "--ticks", 600, "--gif", HOME / "a.gif")
        return [f"`{name}`", ticks, *frames, shot, gif, (HOME / "a.gif").stat().st_size // 1000]

    table("Game", "Million ticks/s", "Frame, ms", "With the panel", "Screenshot, ms", "10 s GIF, s", "GIF, kB", map(game, GAMES))

    def others():
        command = BUILT / "sketchcade"
        yield "`check` of one exercise, s", median_of(3, lambda: seconds(command, "check", "pool", "--file", "lessons/solutions/pool.rs"))
        yield "`grade` of 30 students, s", seconds(command, "grade", a_class(), "--csv", HOME / "marks.csv")
        (HOME / "long.replay").write_text("".join(f"{event // 1000} move {event % 600} 9\n" for event in range(1_000_000)))
        yield "Loading a million events, s", seconds(BUILT / "hello", "--headless", "--replay", HOME / "long.replay")
        for state, keys in [("frozen", "key F2"), ("paused", "key Escape"), ("minimised", "windowminimize @")]:
            with Window(BUILT / "shooter") as window:
                window.xdotool(keys + " sleep 0.5")
                yield f"A {state} game, % of a core", window.percent_of_a_core()

    table("Other", "sketchcade", others())


def save_to_screen(tick):
    command = [BUILT / "sketchcade", "watch", PROJECT.name, "--replay", an_hour_of("shooter"), "--at", tick]
    with Window(*command, cwd=PROJECT) as window:

        def once():
            time.sleep(1)
            mark, began = window.mark(), time.perf_counter()
            edit(PROJECT / f"sketches/{PROJECT.name}.rs", r"22.0")
            window.wait_for(f"Rebuilt.*timing: frame [0-9.]+ ms, tick {tick}\n", mark)
            return time.perf_counter() - began

        return median_of(7, once)


def drag(y, step, length):
    moves = " ".join(f"mousemove --window @ WIDTH-{320 - index * step % length} {y} sleep 0.016" for index in range(120))
    return f"mousemove --window @ WIDTH-320 {y} sleep 0.2 mousedown 1 {moves} mouseup 1"


def tweaking():
    def delays():
        yield "Plain nannou: the rebuild alone", rebuild(NANNOU, "src/main.rs", "16.0", "--target-dir", "target")
        yield "`shooter`: the rebuild alone", rebuild(PROJECT, f"sketches/{PROJECT.name}.rs", "22.0", "--bin", PROJECT.name)
        yield "`shooter`: save to screen, 5 seconds in", save_to_screen(300)
        yield "`shooter`: save to screen, 10 minutes in", save_to_screen(36_000)

    table("After an edit", "Seconds", delays())

    def game(name):
        options = ["--replay", an_hour_of(name)]
        with Window(BUILT / name, *options, "--at", 1) as window:
            small = window.megabytes()
        with Window(BUILT / name, *options, "--at", HOUR) as window:
            mark = window.mark()
            window.xdotool(drag(49, 37, 300))
            seek, growth = max(window.timings("seek", mark)), window.megabytes() - small
            if name not in ("shooter", "disks"):
                return [f"`{name}`", seek, growth, ""]
            mark, began = window.mark(), time.perf_counter()
            window.xdotool(drag(175, 7, 160))
            return [f"`{name}`", seek, growth, len(window.timings("ghosts", mark)) / (time.perf_counter() - began - 0.2)]

    rows = lambda: [*map(game, GAMES), ["10,000 particles", *game("bench_particles")[1:]]]
    table("A one-hour run", "Slowest seek, ms", "Memory growth, MB", "Ghost frames/s", rows())


def first_build():
    def build(name, project, *options):
        target = HOME / "cold"
        taken = seconds("cargo", "build", "--target-dir", target, *options, cwd=project)
        size = int(run("du", "-sm", target).stdout.split()[0])
        shutil.rmtree(target)
        return [name, taken, size]

    projects = [("sketchcade, `shooter`", ROOT, "--bin", "shooter"), ("Plain nannou with egui", NANNOU)]
    table("First build", "Seconds", "MB", (build(*project) for project in projects))


PARTS = {part.__name__: part for part in (shapes, waiting, tweaking, first_build)}
