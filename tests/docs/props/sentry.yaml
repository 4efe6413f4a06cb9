chart: sentry
params: {reach: 10.0}
inputs: {distance: 100.0}
events: [shot]
actions: {run: [pace], cry: []}

states:
  alive:
    transitions:
      - {on: shot, to: dead}
    states:
      watching:
        transitions:
          - {when: distance <= reach, do: [cry()], to: chasing}
      chasing:
        during: run(1.5)
        transitions:
          - {after: 2, when: distance > reach, to: watching}
  dead: {final: true}
