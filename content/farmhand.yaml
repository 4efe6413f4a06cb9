# Has no enemy. It runs from whoever hurts it and from the noise of a fight, and then goes back to work.
chart: farmhand
uses: agent
states:
  alive:
    transitions:
      - {on: died, to: dead}
    states:
      working:
        during: wander(0.25, 3, 2)
        transitions:
          - {on: [hit, heard], to: running}
          - {on: [finished, failed], to: resting}
      resting:
        transitions:
          - {on: [hit, heard], to: running}
          - {after: 2, to: working}
      running:
        during: flee(1.0)
        transitions:
          - {on: target_forgotten, to: working}
  dead: {final: true}
