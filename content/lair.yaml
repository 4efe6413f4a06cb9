# A knight takes on the boss and its grunts, and fights it through all three phases.
scene: lair
level:
  rows:
    - "##########################"
    - "#.......#................#"
    - "#.......#................#"
    - "#.......#...##......##...#"
    - "#........................#"
    - "#........................#"
    - "#........................#"
    - "#........................#"
    - "#.......#...##......##...#"
    - "#.......#................#"
    - "#.......#................#"
    - "##########################"
kinds:
  knight:
    chart: guard.yaml
    params: {chase_radius: 30.0, attack_radius: 2.0}
    health: 800
    hunts: boss
    weapon: {damage: 5, range: 3, cooldown: 0.8}
  boss:
    chart: boss.yaml
    params: {full_health: 300}
    radius: 0.9
    health: 300
    hunts: knight
    weapon: {damage: 12, range: 3, cooldown: 0.5, windup: 0.1, active: 0.1, arc: 160}
  grunt:
    chart: grunt.yaml
    health: 30
    hunts: knight
    weapon: {damage: 1, range: 2, cooldown: 0.5, windup: 0.1}
agents:
  - {kind: knight, at: [2, 6]}
  - {kind: boss, at: [22, 6]}
  - {kind: grunt, at: [16, 2]}
  - {kind: grunt, at: [16, 10], params: {notice_radius: 5.0}}
