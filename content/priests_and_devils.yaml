# Take everyone across a river. On neither bank, nor in the boat, may devils outnumber priests.
puzzle: priests_and_devils
params: {priests: 3, devils: 3, seats: 2}

vars:                      # who stands on the right bank, where everyone starts
  p: {range: [0, priests], start: priests}
  d: {range: [0, devils], start: devils}
  boat_right: true

label: "{p}P{d}D{boat_right:B}"

moves:
  cross:
    for: {np: [0, seats], nd: [0, seats]}
    label: "{np:P}{nd:D}"
    when: np + nd >= 1 and np + nd <= seats and (np == 0 or np >= nd)
    do:
      - p += if(boat_right, -np, np)
      - d += if(boat_right, -nd, nd)
      - boat_right = not boat_right

lose: (p > 0 and d > p) or (p < priests and devils - d > priests - p)
win: p == 0 and d == 0
