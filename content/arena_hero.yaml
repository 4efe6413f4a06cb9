# The player of the arena. The game writes these inputs, sends the events, and carries out the actions.
chart: arena_hero
uses: agent
params:
  damage: 25.0
  reach: 2.0               # from its centre to the edge of whom it strikes
  sneak_pace: 0.42         # footsteps are as much quieter as they are slower
  unlock_time: 2.0
inputs:
  at_key: false
  at_door: false
  at_exit: false
  at_fountain: false
  quarry: -1               # the agent that was clicked, until it has been struck at
events: [strike, sneak, run]
actions:
  swing: [windup]
  deal_blow: [damage, reach]
  creep: []
  take_key: []
  turn_key: []
  push_door: []
  fumble: [seconds]
  heal: [amount]
  cheer: []
vars: {pace: 1.0}

states:
  playing:
    parallel: true
    transitions:
      - {on: died, to: lost}
    states:
      quest:
        states:
          no_key:
            transitions:
              - {when: at_key, do: [take_key()], to: has_key}
            states:
              seeking:
                transitions:
                  - {when: at_door, do: [push_door()], to: locked_out}
              locked_out:
                transitions:
                  - {when: not at_door, held: 0.5, to: seeking}
          has_key:
            states:
              carrying:
                transitions:
                  - {when: at_door, to: unlocking}
              unlocking:
                during: fumble(unlock_time)
                transitions:
                  - {after: unlock_time, do: [turn_key(), push_door()], to: escaping}
                  - {when: not at_door, held: 0.1, to: carrying}
          escaping:
            transitions:
              - {when: at_exit, to: won}
      arm:
        states:
          ready:
            transitions:
              - {on: strike, to: winding_up}
          winding_up:
            enter: [swing(0.12)]
            transitions:
              - {after: 0.12, do: ['deal_blow(damage, reach)'], to: recovering}
          recovering:
            transitions:
              - {after: 0.4, to: ready}
      legs:
        transitions:
          - {every: 0.25, when: at_fountain and health < 100, do: [heal(4)]}
        states:
          running:
            enter: [pace = 1]
            transitions:
              - {on: sneak, to: sneaking}
          sneaking:
            enter: [pace = sneak_pace]
            during: creep()
            transitions:
              - {on: run, to: running}
  won: {final: true, enter: [cheer()]}
  lost: {final: true}
