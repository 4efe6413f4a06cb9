# The boss's lesser company. It has one slow attack, and a hit breaks that off.
chart: grunt
uses: agent
params:
  notice_radius: 8.0
  stagger_time: 0.6

states:
  alive:
    transitions:
      - {on: died, to: dead}
      - {on: hit, to: staggered}
    states:
      waiting:
        during: patrol(0.4)
        transitions:
          - {when: target_distance <= notice_radius, to: swipe}
      swipe:
        include: combat.yaml
        params: {reach: 1.5, warning_time: 0.8, recovery_time: 1.2}
        transitions:
          - {on: done.state.swipe, to: waiting}
      staggered:
        transitions:
          - {after: stagger_time, to: waiting}
  dead: {final: true}
