# Holds its post and fires at what it sees. It ducks to reload. Give its kind a weapon with a magazine.
chart: rifleman
uses: agent
states:
  alive:
    transitions:
      - {on: died, to: dead}
    states:
      watching:
        during: patrol(0.6)   # with no route, it keeps its post
        transitions:
          - {when: target_visible and target_in_range, to: firing}
      firing:
        during: attack()
        transitions:
          - {when: reloading and target_distance > 3, to: ducking}
          - {when: not target_visible or not target_in_range, held: 0.3, to: watching}
      ducking:
        enter: [crouch()]
        exit: [stand()]
        transitions:
          - {when: not reloading or target_distance < 2.5, to: watching}
  dead: {final: true}
