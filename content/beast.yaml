# Prowls until it sees, hears or is shot by an enemy, and then runs it down.
chart: beast
uses: agent
states:
  alive:
    transitions:
      - {on: died, to: dead}
    states:
      prowling:
        during: chase(0.4)    # it scents the nearest enemy that it can reach
        transitions:
          - {when: target_known, to: charging}
      charging:
        during: chase(1.0)
        transitions:
          - {when: target_in_range, to: biting}
          - {when: not target_known, held: 2, to: prowling}
      biting:
        during: attack()
        transitions:
          - {when: not target_in_range, held: 0.4, to: charging}
  dead: {final: true}
