# The arena: steal the key, unlock the door, get out. `wits play arena` plays it, and draws its scenery from these rows.
# The game looks for the kinds hero and door, the door named gate, and the places key, exit and fountain.
scene: arena
level:
  rows:
    - "#################...####################################"
    - "#################...####################################"
    - "#################...####################################"
    - "#################...####################################"
    - "#################...####################################"
    - "##########.................#############################"
    - "##########.................#############################"
    - "########.....................###########################"
    - "########....O...........O....###########################"
    - "########.....................###########################"
    - "########.....................###########################"
    - "########.....................###########################"
    - "########.....................########....#.............#"
    - "########....O...........O....########.O..#..O.......O..#"
    - "########.....................########..................#"
    - "##########.................##########..................#"
    - "##########.................##########....T.............#"
    - "################.....################....T.............#"
    - "#...................................#....###....####...#"
    - "#.OO.O.......O.........O......O.OO..#..................#"
    - "#.OO............................OO..#..................#"
    - "#...................................#..................#"
    - "#...........................................TTTTTT.....#"
    - "#.........OO.....OO......OO............................#"
    - "#.........OO.....OO......OO............................#"
    - "#......................................................#"
    - "#...................................#..................#"
    - "#.O.............................OO..#.TTTTT............#"
    - "#...........O......O............OO..#............TTTTT.#"
    - "#...................................#..................#"
    - "#####....###############....#########..................#"
    - "#.............#.....................#..................#"
    - "#.TT......TT..#.....................#..................#"
    - "#.TT......TT..#...O..O........O..O..#....TTTTTT........#"
    - "#.............#.....................#..................#"
    - "#...................................#..................#"
    - "#...WW.................O.....O.........................#"
    - "#...WW............................................TT...#"
    - "#.................................................TT...#"
    - "#.............#.............................TT.........#"
    - "#.............#...O..O..O..O..O.....#.......TT.........#"
    - "#.............#..................O..#..................#"
    - "#.............#.....................#..................#"
    - "########################################################"

doors:
  gate: {box: [[17, 4], [20, 5]]}

places:
  key: [48.5, 14.5]
  exit: [18.5, 1]
  fountain: [5, 37]

# A weapon's swing is 0 for a sword's slash, 1 for a pike's thrust, and 2 for a hammer's smash.
kinds:
  hero: {chart: arena_hero.yaml, speed: 4.8, acceleration: 40, turn_rate: 1440, priority: 80}
  door: {chart: door.yaml, speed: 0, solid: false}
  monster:
    chart: arena_monster.yaml
    hunts: hero
    health: 300
    radius: 0.8
    speed: 5
    turn_rate: 240
    priority: 90
    sight: {range: 7, lose_range: 9, angle: 120}
    weapon: {damage: 20, range: 3.2, arc: 120, cooldown: 1.5, windup: 0.8, active: 0.15, swing: 2}
  guard:
    chart: guard.yaml
    hunts: hero
    team: castle
    health: 75
    speed: 3.2
    turn_rate: 200
    weapon: {damage: 8, range: 3.6, arc: 30, cooldown: 1.3, windup: 0.45, active: 0.1, swing: 1}
  heavy_guard:
    chart: guard.yaml
    params: {attack_radius: 1.7, chase_radius: 7}
    hunts: hero
    team: castle
    speed: 2.8
    turn_rate: 200
    weapon: {damage: 22, range: 2.4, arc: 110, cooldown: 1.8, windup: 0.7, active: 0.15, swing: 2}
  sentry:
    chart: sentry.yaml
    params: {leash: 16}
    hunts: hero
    team: castle
    speed: 4.2
    turn_rate: 240
    sight: {range: 6, lose_range: 9, angle: 70}
    hearing: 5
    memory: 6
    weapon: {damage: 12, range: 2.1, arc: 140, cooldown: 0.9, windup: 0.3, active: 0.1}
  fierce_zombie:
    chart: zombie.yaml
    params: {roam_x: 4, roam_z: 4, reach: 1.8}
    hunts: hero
    health: 1
    speed: 3
    weapon: {damage: 10, range: 2, arc: 140, cooldown: 1.0, windup: 0.4, active: 0.2}
  lazy_zombie:
    chart: zombie.yaml
    params: {roam_x: 4, roam_z: 4, reach: 1.8, walk_weight: 70, run_weight: 20}
    hunts: hero
    health: 1
    speed: 2.4
    weapon: {damage: 6, range: 2, arc: 140, cooldown: 1.4, windup: 0.6, active: 0.2}

routes:
  west_rounds: [[6, 22], [15, 22], [15, 26], [6, 26]]
  east_rounds: [[29, 26], [21, 26], [21, 22], [29, 22]]
  hedge_walk: [[40, 30.5], [52, 30.5]]
  treasury_walk: [[51.5, 20.5], [42, 20.5], [42, 24], [51.5, 24]]

agents:
  - {kind: hero, at: [9.5, 38], facing: [1, 0]}
  - {kind: door, at: [18.5, 5.45]}
  - {kind: monster, at: [18.5, 11], facing: [0, -1]}
  - {kind: guard, at: [6, 22], route: west_rounds}
  - {kind: guard, at: [29, 26], route: east_rounds}
  - {kind: heavy_guard, at: [15, 26], route: west_rounds}
  - {kind: sentry, at: [42.5, 35], facing: [0.3, 1]}
  - {kind: sentry, at: [40, 30.5], route: hedge_walk}
  - {kind: sentry, at: [51.5, 20.5], route: treasury_walk}
  - {kind: sentry, at: [46, 17], facing: [0, 1]}
  - {kind: fierce_zombie, count: 5, area: [[22, 34], [31, 41]]}
  - {kind: lazy_zombie, count: 4, area: [[19, 34], [27, 41]]}
