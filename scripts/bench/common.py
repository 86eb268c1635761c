"""The maps that the benchmark uses, and how it measures a process."""

import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

ISLAND, SHARK = "treasure-island", "baby-shark-2"
TOP = Path(__file__).parents[2]

SHARK_MAPS = {"one corner shark": "full:sources=1,place=corner", "0.1%": "points:count=0.1%", "5%": "points:count=5%"}
FAMILY_VARIANTS = ["maze:algorithm=prim", "maze:algorithm=kruskal", "islands:smooth=3", "islands:count=9,lakes=99"]

JOINED = {"noise": "islands:land=75%,connect", "maze": "maze:loops=10%"}
PLAIN_MAPS = {
    "tomato": JOINED,
    "easy-shortest-distance": JOINED,
    "counting-rooms": {"noise": "islands:land=60%", "maze": "maze:loops=10%"},
    # It has no walls, so a family draws its sources.
    "darker-and-darker": {"noise": "points:count=0.1%", "maze": "maze:loops=10%"},
}

# For each problem: its largest side, its memory limit in megabytes, and its maps.
RULE_MAPS = {
    "boj-14442": (
        1000,
        512,
        {
            "open": "full:K=10",
            "noise": "islands:land=75%,K=10",
            "maze": "maze:loops=10%,K=10",
            "spiral": "spiral:K=10",
        },
    ),
    "boj-4179": (
        1000,
        256,
        {
            "open": "full:rules=tight",
            "noise": "islands:land=75%,connect,rules=tight",
            "maze": "maze:loops=10%,rules=tight",
            "spiral": "spiral:rules=tight",
        },
    ),
    "boj-7569": (
        100,
        256,
        {
            "open": "full:H=100,sources=1,place=corner,floors=open",
            "noise": "islands:land=75%,connect,H=100,sources=1,floors=open",
            "maze": "maze:loops=10%,H=100,sources=1",
            "spiral": "spiral:H=100,sources=1",
        },
    ),
}


class Measured(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def measure(command: Sequence[str | Path], rounds: int = 5, starts: int = 1, stdin: str = "/dev/null") -> Measured:
    """The fastest of some rounds of the whole process."""
    runs = []
    for _ in range(rounds):
        done = subprocess.run(["./launch", str(starts), stdin, *command], capture_output=True, text=True, check=True)
        seconds, kilobytes = done.stderr.split()[-2:]
        runs.append(Measured(float(seconds), int(kilobytes) * 1024, done.stdout))
    return min(runs)


def generate(problem: str, recipe: str, side: int, seed: int = 0) -> Path:
    path = Path(f"{seed}.in")
    with path.open("wb") as file:
        command = ["gridsmith", "gen", problem, recipe, "--max-size", f"{side}x{side}", "--seed", str(seed)]
        subprocess.run(command, stdout=file, check=True)
    return path


def sixteen_turns(recipe: str) -> list[Path]:
    """Sixteen seeds and orientations at 50x50, so that the processor cannot learn one map's branches."""
    turned = [f"{recipe},rotate={seed % 4 * 90},mirror={seed // 4 % 2}" for seed in range(16)]
    return [generate(ISLAND, recipe, 50, seed) for seed, recipe in enumerate(turned)]


def nine_maps(side: int) -> dict[str, str]:
    return {
        "all land": "full:",
        "noise, 60% land": "islands:land=60%",
        "noise, 75% land": "islands:land=75%",
        "noise, 90% land": "islands:land=90%",
        "serpentine": "serpentine:",
        "folded loop": "loop:",
        "thick ring": f"rings:count=1,width={side // 8}",
        "perfect maze": "maze:",
        "maze with loops": "maze:loops=10%",
    }


def memory_maps() -> list[tuple[str, str, str]]:
    """A name, a problem and a recipe for each map of 4000x4000."""
    return [
        *((name, ISLAND, recipe) for name, recipe in nine_maps(4000).items()),
        ("loop 2 wide", ISLAND, "loop:width=2"),
        ("snake", ISLAND, "snake"),
        ("spaced sharks", SHARK, "points:count=5%"),
    ]
