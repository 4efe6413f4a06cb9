# Slide tiles into the gap, which is tile 0, until they are in order with the gap last.
puzzle: sliding_tiles
params: {width: 3, height: 3}

vars:
  tile: {size: width * height, range: [0, width * height - 1], start: index}
  gap: {range: [0, width * height - 1], start: 0}

label: "{tile}"

moves:
  slide:
    for: {dx: [-1, 1], dy: [-1, 1]}
    label: "{dx == -1:right}{dx == 1:left}{dy == -1:down}{dy == 1:up}"    # the way that the tile goes
    when: >
      abs(dx) + abs(dy) == 1
      and gap % width + dx >= 0 and gap % width + dx < width
      and gap / width + dy >= 0 and gap / width + dy < height
    do:
      - tile[gap] = tile[gap + dx + dy * width]
      - gap += dx + dy * width
      - tile[gap] = 0

win: all(i, 0, width * height - 1, tile[i] == (i + 1) % (width * height))
