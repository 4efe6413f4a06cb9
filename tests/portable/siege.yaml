# A little of everything that a world computes, with enough agents for a step to be split between threads.
scene: siege
level:
  outlines: [[[0, 0], [70, 0], [76, 25], [70, 50], [0, 50]]]
  holes:
    - [[34, 0], [36, 0], [36, 10], [34, 10]]
    - [[34, 14], [36, 14], [36, 23], [34, 23]]
    - [[34, 28], [36, 28], [37, 40], [33, 40]]

obstacles:
  - {disc: [15, 25], radius: 3}
  - {box: [[50, 10], [60, 12]], angle: 30}
doors:
  gate: {box: [[34, 10], [36, 14]]}
  postern: {box: [[34, 23], [36, 28]], open: true}
areas:
  mud: {polygon: [[22, 30], [31, 28], [32, 44], [24, 42]], cost: 3}
links:
  - {from: [32, 5], to: [38, 5]}

kinds:
  guard:
    chart: ../../content/guard.yaml
    hunts: hero
    weapon: {damage: 10, range: 3.5, cooldown: 1.0}
  sentry:
    chart: ../../content/sentry.yaml
    hunts: hero
    team: castle
    sight: {range: 11, lose_range: 14, angle: 110}
    hearing: 7
    memory: 3
    weapon: {damage: 5, range: 2, cooldown: 1.0}
  zombie:
    chart: ../../content/zombie.yaml
    hunts: hero
    weapon: {damage: 5, range: 1.5, cooldown: 1.0, windup: 0.4, active: 0.2}
  hero:
    chart: ../../content/hero.yaml
    hunts: zombie
    speed: 4.5
    health: 600
    footsteps: 1
    weapon: {damage: 50, range: 2.5, cooldown: 0.5, windup: 0.1, active: 0.1, arc: 180}
  runner: {radius: 0.3, speed: 5, costs: {mud: 0.5}}
  cart: {radius: 0.8, speed: 2, avoids: [mud]}

routes:
  rounds: [[5, 5], [65, 5], [65, 45], [5, 45]]

agents:
  - {kind: guard, count: 40, route: rounds}
  - {kind: sentry, count: 60}
  - {kind: zombie, count: 400}
  - {kind: hero, count: 8}
  - {kind: runner, count: 120, area: [[1, 1], [30, 49]], goal: [[40, 1], [69, 49]]}
  - {kind: cart, count: 6, area: [[40, 1], [69, 49]], goal: [5, 40]}
