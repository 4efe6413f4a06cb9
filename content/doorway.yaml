# A hundred go each way through a gap three wide.
scene: doorway
level:
  outlines: [[[0, 0], [61, 0], [61, 31], [0, 31]]]
  holes:
    - [[30, 0], [31, 0], [31, 14], [30, 14]]
    - [[30, 17], [31, 17], [31, 31], [30, 31]]

kinds:
  eastward: {radius: 0.5, speed: 2}
  westward: {radius: 0.5, speed: 2}

agents:
  - {kind: eastward, count: 100, area: [[5, 5], [25, 26]], goal: [[40, 2], [59, 29]]}
  - {kind: westward, count: 100, area: [[36, 5], [56, 26]], goal: [[2, 2], [21, 29]]}
