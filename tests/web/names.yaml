# Names in letters that the shipped fonts lack.
scene: 庭院 안뜰
level:
  rows:
    - "........"
    - "........"
    - "........"
kinds:
  守卫: {speed: 1}
  경비병: {speed: 1}
agents:
  - {kind: 守卫, at: [2, 1.5]}
  - {kind: 경비병, at: [6, 1.5]}
