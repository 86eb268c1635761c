# Water starts at `S`, and spreads up, down, left and right to each `.`. Print how many cells it covers.
name: Flood
limits:
  time_limit: 2
