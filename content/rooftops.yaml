# Thieves run a circuit over the roofs. A guard, who cannot jump, walks round the fence that they vault.
scene: rooftops
level: rooftops.obj
allow: [no_effect]   # nobody here has an enemy, so the charts never fight

kinds:
  thief: {chart: guard.yaml, speed: 7, drop: 3, jump: {height: 1.2, distance: 2.5}}
  guard: {chart: guard.yaml, speed: 4}

routes:
  circuit: [[5.5, 0, 14], [6, 3, 5], [14.5, 3, 5], [23, 3, 5], [23, 0, 11]]
  beat: [[10, 0, 10], [20, 0, 10]]

agents:
  - {kind: thief, at: [5.5, 0, 15], route: circuit}
  - {kind: thief, at: [13, 3, 5], route: circuit}
  - {kind: thief, at: [23, 0, 12], route: circuit}
  - {kind: guard, at: [10, 0, 10], route: beat}
