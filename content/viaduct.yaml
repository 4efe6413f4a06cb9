scene: viaduct
level: viaduct.obj
allow: [no_effect]   # nobody here has an enemy, so the charts never fight

kinds:
  hero: {speed: 2.5}
  guard: {chart: guard.yaml, speed: 4}
  idler: {chart: zombie.yaml}

routes:
  over: [[5, 0, 17], [5, 3.5, 5], [25, 3.5, 5], [25, 0, 18.5]]
  back: [[25.5, 0, 18.5], [25.5, 3.5, 6.5], [4.5, 3.5, 6.5], [4.5, 0, 17]]
  under: [[15, 0, 11], [15, 0, 1.5], [6, 0, 1.5], [6, 0, 6], [12, 0, 1.5]]

agents:
  - {kind: hero, at: [15, 0, 5.5], goal: [15, 3.5, 5.5]}  # straight above its head
  - {kind: guard, at: [5, 0, 17], route: over}
  - {kind: guard, at: [14, 3.5, 4.5], route: over}
  - {kind: guard, at: [25.5, 0, 18.5], route: back}
  - {kind: guard, at: [15, 0, 11], route: under}
  - {kind: idler, count: 4, area: [[9, 11], [21, 19]]}
