# Rifles hold a balcony against a pack of beasts. The folk below take no side: farmhands run, and the smith hits back.
scene: outpost
level: outpost.obj

teams:
  army: {hostile: [pack]}
  pack: {hostile: [army, folk]}
  folk: {}

kinds:
  rifleman:
    chart: rifleman.yaml
    team: army
    sight: {range: 22}
    weapons:
      rifle: {hits: target, damage: 14, range: 22, cooldown: 0.9, spread: 5, magazine: 4, reload: 2.5}
      bayonet: {damage: 15, range: 1.6, arc: 90, cooldown: 0.8, windup: 0.2}
  smith:
    chart: guard.yaml
    params: {attack_radius: 1.5, chase_radius: 8}
    team: folk
    retaliates: true
    health: 220
    radius: 0.5
    weapon: {damage: 35, range: 1.9, arc: 120, cooldown: 1.2, windup: 0.4}
  beast:
    chart: beast.yaml
    team: pack
    health: 90
    radius: 0.5
    speed: 4.2
    sight: {range: 14}
    hearing: 10
    weapon: {damage: 9, range: 1.5, arc: 120, cooldown: 0.9, windup: 0.3}
  farmhand:
    chart: farmhand.yaml
    team: folk
    health: 60
    speed: 5
    hearing: 5

agents:
  - {kind: rifleman, at: [8, 3.5, 5.3]}
  - {kind: rifleman, at: [13, 3.5, 5.3]}
  - {kind: rifleman, at: [18, 3.5, 5.3]}
  - {kind: rifleman, at: [28.5, 3.5, 7]}   # at the head of the stairs
  - {kind: smith, at: [21, 0, 12]}
  - {kind: farmhand, count: 3, area: [[5, 0, 10], [16, 0, 13]]}
  - {kind: beast, count: 7, area: [[6, 0, 19], [14, 0, 25]]}
  - {kind: beast, count: 4, area: [[29, 0, 20], [33, 0, 25]]}
