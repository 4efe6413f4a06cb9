# One attack that a player can read and dodge: close in, warn, lunge, strike, recover.
# The boss and the grunt include it, and say through its params which attack it is.
chart: combat
uses: agent
enums:
  move: [swipe, slam, charge]
params:
  move: swipe
  pace: 0.7                # while closing in
  reach: 2.0               # the warning starts this near to the target
  warning_time: 0.5        # what the player has to get away in
  lunge_time: 0.0          # after the warning it may rush at the target for this long
  strike_time: 0.3         # its weapon swings once each cooldown for this long
  recovery_time: 0.8       # what the player has to hit back in
  patience: 4.0            # it gives up on a target that keeps away this long
actions:
  telegraph: [move]        # the game shows the wind-up for as long as this lasts
  land: [move]             # the game plays the blow's sound and dust

states:
  closing:
    during: chase(pace)
    transitions:
      - {when: target_distance <= reach, to: warning}
      - {after: patience, to: over}
  warning:
    during: telegraph(move)
    transitions:
      - {after: warning_time, to: lunging}
  lunging:
    during: chase(2.5)
    transitions:
      - {when: target_distance <= 2.0, to: striking}
      - {after: lunge_time, to: striking}
  striking:
    enter: [land(move)]
    during: attack()
    transitions:
      - {after: strike_time, to: recovering}
  recovering:
    transitions:
      - {after: recovery_time, to: over}
  over: {final: true}
