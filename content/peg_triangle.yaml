# Jump a peg over its neighbour into a hole, and take the neighbour off, until one peg is left. Most ways are dead ends.
puzzle: peg_triangle
params:
  side: 5
  # The six directions, as steps in row and in place along the row.
  down: [0, 0, 1, -1, 1, -1]
  along: [1, -1, 0, 0, 1, -1]

vars:
  peg:                     # place p of row r is peg[r * side + p], and the top starts empty
    size: side * side
    start: index > 0 and index % side <= index / side

label: "{sum(i, 0, side * side - 1, int(peg[i]))} left"

moves:
  jump:
    for: {row: [0, side - 1], place: [0, row], way: [0, 5]}
    label: "row {row + 1} peg {place + 1} to row {row + 1 + 2 * down[way]} hole {place + 1 + 2 * along[way]}"
    when: >
      row + 2 * down[way] < side
      and place + 2 * along[way] >= 0 and place + 2 * along[way] <= row + 2 * down[way]
      and peg[row * side + place]
      and peg[(row + down[way]) * side + place + along[way]]
      and not peg[(row + 2 * down[way]) * side + place + 2 * along[way]]
    do:
      - peg[row * side + place] = false
      - peg[(row + down[way]) * side + place + along[way]] = false
      - peg[(row + 2 * down[way]) * side + place + 2 * along[way]] = true

win: sum(i, 0, side * side - 1, int(peg[i])) == 1
