chart: every_key
uses: agent
params: {lives: 3, waits: [0.5, 1], brave: true}
inputs: {noise: 0.0}
vars:
  ammo: {start: lives, range: [0, 2 * lives]}
  slots: {size: lives, start: index + 1}
events: [ring]
actions: {say: [mood], rest: }
enums: {mood: [calm, cross]}
places: [post]
never: [ammo < 0]
allow: [unreachable, dead_rule, livelock, trap, no_choice, range, never, flicker]
initial: awake
states:
  awake:
    initial: idle
    enter: say(calm)
    exit: [say(cross)]
    allow: trap
    states:
      idle:
        during: rest()
        transitions:
          - {on: ring, do: [ammo = 0], to: deciding}
          - {on: [hit, heard], to: [left, right]}
          - {when: noise > 1, held: 0.5, to: ranking}
          - {after: 2, when: true, to: last}
          - {every: 1, do: raise ring}
      deciding:
        choose:
          - {to: idle, weight: 2, when: brave}
          - {to: done}
      ranking:
        choose:
          - {to: idle, score: noise}
      last: {history: shallow}
      very_last: {history: deep}
  both:
    parallel: true
    states:
      left:
      right: {include: small_chart.yaml, params: {wait: lives}}
  done: {final: true}
