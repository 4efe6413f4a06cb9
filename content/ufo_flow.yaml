# The flow of Hit UFO. What each trial launches is in ufo_waves.yaml.
chart: ufo_flow
params:
  most_lives: 5
  announce_time: 1.6
  rest_time: 0.6
inputs:
  last_trial: false        # of its round
  last_round: false        # or any after it
vars:
  lives: {start: most_lives, range: [0, most_lives]}
  endless: false
events: [play, play_endless, escaped, cleared]
actions: {new_game: [], next_round: [], next_trial: [], end_game: []}
never:
  - in(playing) and lives == 0
  - in(won) and (endless or lives == 0)

states:
  game:
    transitions:
      - {on: play, do: [endless = false], to: playing}
      - {on: play_endless, do: [endless = true], to: playing}
    states:
      title: {}
      playing:
        enter: [lives = most_lives, new_game()]
        exit: [end_game()]
        transitions:
          - {when: lives == 0, to: lost}
        states:
          announcing:
            enter: [next_round()]
            transitions:
              - {after: announce_time, to: flying}
          flying:
            enter: [next_trial()]
            transitions:
              - {on: escaped, do: [lives -= 1]}
              - {on: cleared, to: resting}
          resting:
            transitions:
              - {after: rest_time, when: not last_trial, to: flying}
              - {after: rest_time, when: last_round and not endless, to: won}
              - {after: rest_time, do: ["lives = min(lives + 1, most_lives)"], to: announcing}
      won: {}
      lost: {}
