#!/usr/bin/env python3
"""Builds Hudlight and its peers, runs them side by side, and prints the tables of docs/performance.md."""
import argparse
import json
import math
import os
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from scenes import SIZES, Json, entity, write_scenes

ROOT = Path(__file__).resolve().parent.parent
OURS = "Hudlight"
PEERS = {"egui": ["peer-egui"], "egui, batched": ["peer-egui", "--variant", "batched"],
         "bevy_ui": ["peer-bevy"], "yakui": ["peer-yakui"]}
# How many times faster than the best peer each row aims to be.
TARGETS = {
    (640, "idle"): 6, (640, "counters"): 4, (640, "move"): 4, (640, "resize"): 5, (640, "churn"): 4,
    (6400, "idle"): 40, (6400, "counters"): 10, (6400, "move"): 12, (6400, "resize"): 8, (6400, "churn"): 12,
    (64000, "idle"): 400, (64000, "counters"): 10,
    (6400, "grid"): 2, (6400, "scroll"): 2, (100_000, "list"): 2,
}
# The most that the whole frame aims to be of yakui's, by the number of elements.
WHOLE_FRAME_TARGETS = {640: 0.5, 6400: 0.5}
# The peers that can do the workloads that need layout.
LAYOUT_PEERS = {"grid": ["egui", "bevy_ui"], "scroll": ["egui", "bevy_ui"], "list": ["egui"]}
# Stops glibc from handing large buffers back to the kernel, to be faulted in again on every frame.
ALLOCATOR = {"MALLOC_TRIM_THRESHOLD_": "4000000000", "MALLOC_MMAP_MAX_": "0"}

Row = tuple[int, str]
Results = dict[tuple[Row, str], list[Json]]


def peers(row: Row, chosen: list[str]) -> list[str]:
    return [name for name in chosen if name in LAYOUT_PEERS.get(row[1], PEERS)]


def rows(chosen: list[str]) -> list[Row]:
    """The rows that at least one of the chosen peers can do."""
    return [row for row in TARGETS if peers(row, chosen)]


def build(target: Path, chosen: list[str]) -> None:
    cargo = ["cargo", "build", "--release", "--locked", "--target-dir"]
    subprocess.run([*cargo, str(target), "-p", "hudlight", "-p", "hudlight-bench"], cwd=ROOT, check=True)
    # One at a time, so that no peer's cargo features leak into another's dependencies.
    for package in sorted({PEERS[name][0] for name in chosen}):
        subprocess.run([*cargo, str(target / "peers"), "-p", package], cwd=ROOT / "benches/peers", check=True)


def measure(target: Path, chosen: list[str], out: Path, rounds: int, seconds: float) -> Results:
    def run(name: str, row: Row, *options: str) -> Json:
        file, *variant = PEERS.get(name, ["hudlight-bench"])
        program = str(target / ("release" if name == OURS else "peers/release") / file)
        command = [program, str(out / f"cards-{640 if row[1] in LAYOUT_PEERS else row[0]}.json"), "--workload", row[1], *variant, *options]
        report: Json = json.loads(subprocess.check_output(command, env={**os.environ, **ALLOCATOR}))
        return report

    for name in [*chosen, OURS]:
        run(name, (640, "idle"), "--frames", "1")  # fills the driver's shader cache
    results: Results = defaultdict(list)
    with (out / "results.jsonl").open("w") as log:
        # The libraries take turns, so that a busy spell on the machine falls on them all.
        for row in rows(chosen) * rounds:
            print(*row, file=sys.stderr)
            for name in [*peers(row, chosen), OURS]:
                results[row, name].append(run(name, row, "--seconds", str(seconds)))
                print(json.dumps(results[row, name][-1]), file=log, flush=True)
    return results


def median(reports: list[Json], field: str = "cpu_ms") -> float:
    values = (report[field] for report in reports)
    return statistics.median(float(value["p50"] if isinstance(value, dict) else value) for value in values)


def best_peer(results: Results, row: Row) -> tuple[float, str]:
    return min((median(results[row, name]), name) for name in PEERS if results[row, name])


def figure(value: float) -> str:
    return f"{value:.{0 if value >= 10 else 1 if value >= 1 else 2}f}"


def goal(target: float, is_met: bool) -> str:
    return f"{target}{'' if is_met else ', missed'}"


def tables(results: Results, chosen: list[str]) -> Iterator[str]:
    names = [*chosen, OURS]
    yield f"| Elements | Workload | {' | '.join(names)} | Times the best peer | Target |"
    yield "| ---: | --- |" + " ---: |" * (len(names) + 2)
    for row in rows(chosen):
        times = [figure(median(results[row, name])) if results[row, name] else "" for name in names]
        ratio = best_peer(results, row)[0] / median(results[row, OURS])
        cells = [f"{row[0]:,}", row[1], *times, f"**{figure(ratio)}**"]
        yield f"| {' | '.join(cells)} | {goal(TARGETS[row], ratio >= TARGETS[row])} |"
    yield f"\n| Idle | Elements | {' | '.join(names)} |"
    yield "| --- |" + " ---: |" * (len(names) + 1)
    for title, field in [("Whole frame, ms", "frame_ms"), ("First frame, ms", "first_frame_ms"),
                         ("Peak memory, MB", "peak_rss_mb")]:
        for size in SIZES:
            figures = (figure(median(results[(size, "idle"), name], field)) for name in names)
            yield f"| {title} | {size:,} | {' | '.join(figures)} |"
    if "yakui" in chosen:
        yield "\n| Elements | Whole frame, as a share of yakui's | Target |\n| ---: | ---: | ---: |"
        for size in SIZES:
            ours, yakui = (median(results[(size, "idle"), name], "frame_ms") for name in [OURS, "yakui"])
            most = WHOLE_FRAME_TARGETS.get(size)
            yield f"| {size:,} | **{figure(ours / yakui)}** | {goal(most, ours / yakui <= most) if most else ''} |"
    yield f"\nAdapter: {results[(640, 'idle'), OURS][0]['adapter']}"


def chart(results: Results, chosen: list[str]) -> Iterator[Json]:
    """A scene with a pair of bars for each row, on a logarithmic scale."""
    def label(text: str, x: float, y: float, color: str, size: int = 13) -> Json:
        return entity("", text=text, x=x, y=y, color=color, fontSize=size, fontWeight=500, textShadow=False)

    yield label("CPU ms per frame, on a logarithmic scale. Shorter is better.", 20, 16, "#ffffff", 16)
    for index, row in enumerate(rows(chosen)):
        top, (peer_time, peer), time = 54 + 44 * index, best_peer(results, row), median(results[row, OURS])
        yield label(f"{row[0]:,} {row[1]}", 20, top + 8, "#ffffff", 14)
        yield label(f"{figure(peer_time / time)}×", 720, top + 6, "#ffc247", 18)
        for y, name, value, color in [(top, peer, peer_time, "#8d88ad"), (top + 17, OURS, time, "#ffc247")]:
            width = max(105 * math.log10(value / 0.01), 2)
            yield entity("", kind="panel", text="", x=150, y=y, w=width, h=15, bg=color, opacity=1, cornerRadius=3)
            yield label(f"{figure(value)}  {name}", 158 + width, y, color)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="runs of each row, of which the median counts")
    parser.add_argument("--seconds", type=float, default=2, help="how long each run measures for")
    parser.add_argument("--seed", type=int, default=1, help="for the scenes' words, numbers and tints")
    parser.add_argument("--without", nargs="+", default=[], choices=PEERS, metavar="PEER",
                        help=f"peers to neither build nor run, of: {'; '.join(PEERS)}")
    parser.add_argument("--no-build", action="store_true", help="run the programs that are already built")
    options = parser.parse_args()
    chosen = [name for name in PEERS if name not in options.without]
    if not chosen:
        parser.error("--without leaves no peer to compare with")
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
    out = target / "comparison"
    write_scenes(out, options.seed)
    if not options.no_build:
        build(target, chosen)
    results = measure(target, chosen, out, options.rounds, options.seconds)
    print(*tables(results, chosen), sep="\n")

    (out / "chart.json").write_text(json.dumps({"entities": list(chart(results, chosen))}))
    view = ["--size", f"800x{64 + 44 * len(rows(chosen))}", "--dpr", "2", "--background", "#141233"]
    subprocess.run([target / "release/hudlight", "render", "chart.json", *view, "-o", "chart.png"], cwd=out, check=True)
    print(f"The chart and every run's figures are in {out}", file=sys.stderr)


if __name__ == "__main__":
    main()
