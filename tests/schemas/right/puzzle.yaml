puzzle: every_key
params: {most: 3, costs: [1, 2]}
vars:
  lit: false
  heaps: {size: 2, start: 0, range: [0, most]}
label: "{heaps}"
moves:
  add:
    for: {i: [0, 1]}
    when: not lit
    cost: costs[i]
    do: ['heaps[i] += 1']
    label: "add {i}"
  light: {when: true, cost: 0.5, do: lit = true}
lose: false
win: lit
