chart: hero
uses: agent
params:
  roam: 40.0               # how far from home it explores
  reach: 2.0

states:
  alive:
    transitions:
      - {on: died, to: dead}
    states:
      exploring:
        during: wander(1.0, roam, roam)
        transitions:
          - {when: target_distance <= reach, to: attacking}
          - {on: [finished, failed], to: exploring}
      attacking:
        during: attack()
        transitions:
          - {after: 0.3, when: target_distance > reach, to: exploring}
  dead: {final: true}
