# Share a full jug of wine evenly, with two empty jugs and no marks on any of them. Most pours cannot be undone.
puzzle: water_jugs
params:
  holds: [8, 5, 3]

vars:
  wine:
    size: 3
    range: [0, "holds[0]"]
    start: if(index == 0, holds[0], 0)
  poured: {range: [0, "holds[0]"], start: 0}    # only while a pour is being worked out

label: "{wine}"

moves:
  pour:
    for: {from: [0, 2], into: [0, 2]}
    label: "{holds[from]} into {holds[into]}"
    when: from != into and wine[from] > 0 and wine[into] < holds[into]
    do:
      - poured = min(wine[from], holds[into] - wine[into])
      - wine[from] -= poured
      - wine[into] += poured
      - poured = 0

win: wine[0] == wine[1] and wine[2] == 0
