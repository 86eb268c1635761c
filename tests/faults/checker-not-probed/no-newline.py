h, w = map(int, input().split())
g = [input() for _ in range(h)]
way = {(0, 0): ""}
q = [(0, 0)]
for r, c in q:
    for s, y, x in (("D", r + 1, c), ("U", r - 1, c), ("R", r, c + 1), ("L", r, c - 1)):
        if 0 <= y < h and 0 <= x < w and g[y][x] == "." and (y, x) not in way:
            way[y, x] = way[r, c] + s
            q.append((y, x))
print(way[h - 1, w - 1], end="")
