"""The measurements."""
import json
import os
import statistics
import subprocess
import time

from rig import BUILT, HOME, HOUR, ROOT, Window, an_hour_of, median_of, ours, run, seconds, shape_programs, table

GAMES = ["bullets", "shooter", "disks", "hunger_snake", "coin_snake", "falling_blocks", "platformer", "breakout"]
KINDS = [
    "circles", "turned rectangles", "lines", "sprites", "changing text", "polygons", "mixed", "circles of changing size",
    "turning rectangles", "turning sprites", "specks with trails", "ellipses, ours through `draw()`", "crossing edges",
    "`set` on every pixel", "`get`, then `set`, on every pixel", "The same with floats, on 800×600",
]
# Kind, count and density.
SCENES = [(0, 0, 1), (6, 100, 1), (0, 10_000, 1), *((kind, 10_000, 1) for kind in (1, 2, 3, 4, 5, 7, 8, 9))]
SCENES += [(11, 1, 1), (11, 10_000, 1), (12, 5000, 1), (13, 0, 1), (14, 0, 1), (15, 0, 1), (6, 1000, 2), (10, 2500, 2)]
# The kinds for which a peer has no call. Plain nannou is so far behind that it runs only a few.
LACKS = {"macroquad": {10, 12, 15}, "vello_cpu": {13, 14, 15}, "LÖVE": {12, 15}, "plain nannou": set(range(1, 16)) - {6, 11}}


def shapes():
    run("cargo", "build")

    def row(kind, count, density):
        def frame(name, program, window="1"):
            if kind in LACKS.get(name, ()):
                return ""
            return float(run(*program, KIND=str(kind), COUNT=str(count), DENSITY=str(density), WINDOW=window).stdout.split()[-1])

        own, *peers = (frame(*entry) for entry in windows.items())
        bare, vello = frame("sketchcade", programs["sketchcade"], "0"), frame("vello_cpu", programs["vello_cpu"])
        title = (f"{count:,} " if kind < 13 else "") + KINDS[kind] + (", dense screen" if density > 1 else "")
        title = title.replace("1 ellipses", "1 ellipse")
        return [title, own, *peers, f"{min(filter(None, peers)) / own:.1f}×", bare, vello, vello and f"{vello / bare:.1f}×"]

    programs = shape_programs()
    windows = {name: program for name, program in programs.items() if name != "vello_cpu"}
    table("ms a frame", *windows, "Best / ours", "Ours, no window", "vello_cpu", "vello_cpu / ours", (row(*scene) for scene in SCENES))
    table("ms a frame, in a window of 3840×2160", "sketchcade", (large_window(name) for name in ("flow_field", "painter")))


def large_window(name):
    """On a dense screen, while the mouse paints."""
    with Window(BUILT / name, WINIT_X11_SCALE_FACTOR="2") as window:
        window.xdotool("key F11 sleep 1")
        mark = window.mark()
        moves = " ".join(f"mousemove {1500 + step * 7} {700 + step % 40 * 9} sleep 0.016" for step in range(120))
        window.xdotool(f"mousemove 1500 700 mousedown 1 {moves} mouseup 1")
        return [f"`{name}`", statistics.quantiles(window.timings("frame", mark), n=20)[-1]]


def calls():
    print("\n" + json.loads(run(ours("shapes/calls.rs"), "--headless", "--ticks", 1000).stdout)["table"])


def first_frame(program):
    began = time.perf_counter()
    environment = os.environ | {"KIND": "0", "COUNT": "0"}
    with subprocess.Popen(program, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        next(line for line in process.stdout if b"shown" in line)
        process.kill()
    return time.perf_counter() - began


def waiting():
    run("cargo", "build")
    windows = {name: program for name, program in shape_programs().items() if name != "vello_cpu"}
    table("Seconds", *windows, [["Start to first frame", *(median_of(5, lambda: first_frame(program)) for program in windows.values())]])

    def game(name):
        program, demo, hour = BUILT / name, ["--demo", "--seed", "1"], an_hour_of(name)
        ticks = HOUR / median_of(3, lambda: seconds(program, "--headless", "--replay", hour)) / 1e6
        frames = []
        for density, keys in [("1", "sleep 0"), ("1", "key F1 sleep 0.3 windowsize --sync @ 1920 1080"), ("2", "key F1")]:
            with Window(program, *demo, WINIT_X11_SCALE_FACTOR=density) as window:
                window.xdotool(keys + " sleep 0.5")
                mark = window.mark()
                time.sleep(2)
                frames.append(statistics.quantiles(window.timings("frame", mark), n=20)[-1])
        shot = seconds(program, "--headless", *demo, "--ticks", 600, "--screenshot", HOME / "a.png") * 1000
        gif = seconds(program, "--headless", *demo, "--ticks", 600, "--gif", HOME / "a.gif")
        return [f"`{name}`", ticks, *frames, shot, gif, (HOME / "a.gif").stat().st_size // 1000]

    table("Game", "Million ticks/s", "Frame, ms", "With the panel, 1080p", "With the panel, density 2", "Screenshot, ms", "10 s GIF, s", "GIF, kB", map(game, GAMES))

    def others():
        (HOME / "long.replay").write_text("".join(f"{event // 1000} move {event % 600} 9\n" for event in range(1_000_000)))
        yield "Loading a million events, s", seconds(BUILT / "hello", "--headless", "--replay", HOME / "long.replay")
        for state, keys in [("frozen", "key F2"), ("paused", "key Escape"), ("minimised", "windowminimize @")]:
            with Window(BUILT / "shooter") as window:
                window.xdotool(keys + " sleep 0.5")
                yield f"A {state} game, % of a core", window.percent_of_a_core()

    table("Other", "sketchcade", others())


def drag(left, y, step, length):
    moves = " ".join(f"mousemove --window @ WIDTH-{left - index * step % length} {y} sleep 0.016" for index in range(120))
    return f"mousemove --window @ WIDTH-{left} {y} sleep 0.2 mousedown 1 {moves} mouseup 1"


def rewinding():
    run("cargo", "build")

    def game(name, program):
        options = ["--replay", an_hour_of(name)]
        with Window(program, *options, "--at", 1) as window:
            small = window.megabytes()
        with Window(program, *options, "--at", HOUR) as window:
            window.xdotool("key F3")
            window.wait_for("timing: seek")
            mark = window.mark()
            window.xdotool(drag(320, 45, 37, 300))
            seek, growth = max(window.timings("seek", mark)), window.megabytes() - small
            if name not in ("shooter", "disks"):
                return [name, seek, growth, ""]
            mark = window.mark()
            window.xdotool(drag(210, 155, 7, 100))
            return [name, seek, growth, statistics.median(window.timings("tweak", mark))]

    runs = [(name, BUILT / name) for name in ("shooter", "disks", "falling_blocks")] + [("10,000 particles", ours("particles.rs"))]
    table("A one-hour run", "Slowest seek, ms", "Memory growth, MB", "Slider to ghosts, ms", (game(*each) for each in runs))
