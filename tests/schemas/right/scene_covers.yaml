scene: covers
level:
  outlines: [[[0, 0], [9, 0], [9, 9], [0, 9]]]
  holes:
    - {polygon: [[1, 1], [2, 1], [2, 2]], cover: {sight: 0, shots: all}}
obstacles:
  - {disc: [5, 5], radius: 1, cover: 1.2}
doors:
  window: {box: [[7, 1], [8, 2]], cover: glass}
kinds:
  dog: {height: 0.8, eye_height: 0.6}
