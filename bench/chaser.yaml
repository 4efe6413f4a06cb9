# For the benchmark's chasing horde: it goes for the nearest hero, however far.
chart: chaser
uses: agent
params:
  reach: 1.5

states:
  chasing:
    during: chase(1.0)
    transitions:
      - {when: target_distance <= reach, to: attacking}
  attacking:
    during: attack()
    transitions:
      - {after: 1.0, when: target_distance > reach, to: chasing}
