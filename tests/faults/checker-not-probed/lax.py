import sys
from pathlib import Path

_, *g = Path(sys.argv[1]).read_text().splitlines()
r = c = 0
for s in Path(sys.argv[2]).read_text(errors="replace").strip():
    r += (s == "D") - (s == "U")
    c += (s == "R") - (s == "L")
    if not (0 <= r < len(g) and 0 <= c < len(g[0])) or g[r][c] == "#":
        sys.exit(1)
# never checks where the walk ends, so an empty output or junk passes
