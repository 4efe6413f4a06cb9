scene: every_key
level:
  outlines: [[[0, 0], [30, 0], [30, 16], [0, 16]]]
  holes: [[[14, 3], [16, 3], [16, 12], [14, 12]]]
obstacles:
  - {disc: [6, 5], radius: 1, height: 2}
  - {box: [[21, 5], [26, 6]], angle: 30}
  - {polygon: [[8, 1], [9, 1], [9, 2]]}
doors:
  round: {disc: [18, 2], radius: 0.5, height: 2}
  gate: {box: [[14.5, 0], [15.5, 3]], angle: 0, open: true}
  wedge: {polygon: [[10, 1], [11, 1], [11, 2]]}
areas:
  mud: {polygon: [[3, 8], [11, 7], [12, 14]], cost: 3}
  water: [{disc: [20, 12], radius: 1, height: 1}, {box: [[24, 12], [26, 14]], angle: 10}]
  rope: []
links:
  - {from: [13, 10], to: [17, 0, 10], one_way: true, cost: 2, area: rope}
  - {from: [13, 12], to: [17, 12], name: lift, capacity: 4, crossed_by_game: true}
teams:
  watch: {hostile: [thieves]}
  thieves: {hostile: watch}
  folk: {}
kinds:
  plain:
  player: {moved_by_game: true}
  ranger:
    weapons:
      knife: {hits: all}
      fist:
      bow: {hits: target, range: 9, speed: 20, gravity: 9.8, spread: 2, magazine: 5, reload: 2, loudness: 0.5, friendly_fire: true}
  guard:
    chart: small_chart.yaml
    params: {wait: 2}
    hunts: [plain, guard]
    retaliates: true
    target_score: -distance - health
    near_radius: 6
    health: 50
    radius: 0.5
    speed: 2
    acceleration: 8
    turn_rate: 360
    stopping_distance: 0.1
    waypoint_tolerance: 0.4
    priority: 10
    solid: false
    avoids: [water]
    drop: 3
    jump: {height: 1.2, distance: 2.5}
    costs: {mud: 0.5}
    team: watch
    memories: 3
    awareness: {notice: 1.5, calm: 4}
    sight: {range: 0, lose_range: 5, angle: 90} # The least lose_range is range, so with 0 it is the schema's.
    hearing: 4
    memory: 5
    footsteps: 0.5
    allow: no_effect
    weapon: {damage: 5, range: 2, arc: 90, cooldown: 1, windup: 0.1, active: 0.1, animated: false, swing: 1}
routes:
  rounds: [[2, 2], [4, 2]]
places:
  post: [2, 4]
agents:
  - {kind: guard, at: [2, 2], facing: [1, 0], route: rounds, places: {post: [2, 3]}, params: {wait: 3}}
  - {kind: guard, at: [2, 6], places: {post: post}, goal: [4, 6]}
  - {kind: plain, count: 2, area: [[1, 12], [3, 15]], goal: [[27, 1], [29, 4]]}
allow: [unreachable, dead_rule, livelock, trap, no_choice, range, never, flicker, unhandled, no_effect]
