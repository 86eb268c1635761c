"""Copies inputs to a folder, each as it is and with a byte changed, added or removed: damage.py FOLDER INPUT..."""

import random
import sys
from pathlib import Path

COPIES = 9


def damaged(text: bytes, rng: random.Random) -> bytes:
    place = rng.randrange(len(text) + 1)
    added = bytes([rng.choice(text + b" \n\r\t0-+\0\xff" * (len(text) // 20 + 1))])
    put, taken = rng.choice([(added, 0), (added, 1), (b"", 1)])
    return text[:place] + put + text[place + taken :]


def main() -> None:
    folder, *inputs = map(Path, sys.argv[1:])
    folder.mkdir(parents=True)
    rng = random.Random(0)
    for path in inputs:
        text = path.read_bytes()
        (folder / path.name).write_bytes(text)
        for copy in range(COPIES):
            (folder / f"{path.stem}.{copy}.in").write_bytes(damaged(text, rng))


main()
