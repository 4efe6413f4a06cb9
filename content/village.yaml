# Four villagers go about their day, and a wolf comes by the fields.
scene: village
level:
  cell_size: 2
  rows:
    - "########################"
    - "#..#..#..#..#..........#"
    - "#..#..#..#..#..........#"
    - "#.##.##.##.##..........#"
    - "#......................#"
    - "#......................#"
    - "#......#...............#"
    - "#......................#"
    - "###.####......##.......#"
    - "#......#......##.......#"
    - "#......#...............#"
    - "########################"

kinds:
  villager: {chart: villager.yaml, hunts: wolf}   # what it hunts is what it keeps its eye on
  wolf: {chart: guard.yaml, speed: 1.2, allow: [no_effect]}   # it only prowls

routes:
  prowl: [[44, 20], [44, 3.5], [45, 20], [34, 21]]

places:
  well: [13, 13]
  inn: [8, 20]
  north_field: [36, 5]

agents:
  - {kind: villager, at: [4.5, 3.5], places: {field: north_field}}
  - {kind: villager, at: [10.5, 3.5], places: {field: north_field}}
  - {kind: villager, at: [16.5, 3.5], places: {field: [32, 12]}}
  - {kind: villager, at: [22.5, 3.5], places: {field: [40, 9]}}
  - {kind: wolf, at: [44, 20], route: prowl}
