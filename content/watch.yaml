# A thief walks by behind a wall. One sentry hears, looks, and calls the other. Each gives up at the end of its leash.
scene: watch
level:
  cell_size: 2
  rows:
    - "##########################"
    - "#............#...........#"
    - "#............#...........#"
    - "#............#....###....#"
    - "#.................#......#"
    - "#.................#......#"
    - "######..######....#......#"
    - "#........................#"
    - "#........................#"
    - "##########################"

kinds:
  sentry:
    chart: sentry.yaml
    hunts: thief
    team: castle
    speed: 3
    sight: {range: 11, lose_range: 14, angle: 110}
    hearing: 7
    memory: 8
    weapon: {damage: 5, range: 2, cooldown: 1.0}
  thief: {speed: 2, health: 200}

agents:
  - {kind: sentry, at: [7, 10], facing: [0, -1]}
  - {kind: sentry, at: [18, 5], facing: [1, 0]}
  - {kind: thief, at: [3, 15], goal: [48, 4]}
