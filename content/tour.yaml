# Wanderers for any level. `wits play LEVEL` opens this scene, with that level in place of its own.
scene: tour
level: viaduct.obj
allow: [no_effect]   # nobody here has an enemy, so the charts never fight

kinds:
  wanderer:
    chart: zombie.yaml
    speed: 3
    params: {roam_x: 60, roam_z: 60, max_idle: 3}

agents:
  - {kind: wanderer, count: 12}
