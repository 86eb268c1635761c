import sys
from pathlib import Path

_, *g = Path(sys.argv[1]).read_text().splitlines()
way = Path(sys.argv[2]).read_text()[:-1]  # assumes a final newline
r = c = 0
for s in way:
    if s not in "UDLR":
        sys.exit(1)
    r += (s == "D") - (s == "U")
    c += (s == "R") - (s == "L")
    if not (0 <= r < len(g) and 0 <= c < len(g[0])) or g[r][c] == "#":
        sys.exit(1)
sys.exit(0 if (r, c) == (len(g) - 1, len(g[0]) - 1) else 1)
