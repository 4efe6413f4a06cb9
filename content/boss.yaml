# A boss in three phases. Each phase adds an attack, and the big attacks have cooldowns.
chart: boss
uses: agent
params:
  wake_radius: 12.0
  full_health: 100.0       # as its scene gives it
  angry_below: full_health * 2 / 3
  desperate_below: full_health / 3
  slam_cooldown: 6.0       # seconds from the start of one to the start of the next
  charge_cooldown: 9.0
actions:
  roar: [phase]

states:
  alive:
    transitions:
      - {on: died, to: dead}
    states:
      asleep:
        transitions:
          - {when: target_distance <= wake_radius, to: last_phase}
          - {on: hit, to: last_phase}
      fighting:
        parallel: true     # its phase and its attacks go on side by side
        transitions:
          - {when: target_distance > 2 * wake_radius, held: 5, to: asleep}
        states:
          phase:
            states:
              wary:
                transitions:
                  - {when: health < angry_below, do: [roar(2)], to: angry}
              angry:
                transitions:
                  - {when: health < desperate_below, do: [roar(3)], to: desperate}
              desperate: {}
              last_phase: {history: shallow}    # it wakes as it fell asleep, with no second roar
          attacks:
            states:
              deciding:
                choose:
                  - {to: swipe, weight: 1}
                  - {to: slam, weight: 3, when: not in(wary) and since(slam) >= slam_cooldown}
                  - {to: charge, weight: 5, when: in(desperate) and since(charge) >= charge_cooldown}
              swipe:
                include: combat.yaml
                params: {move: swipe, reach: 2.5}
                transitions:
                  - {on: done.state.swipe, to: deciding}
              slam:
                include: combat.yaml
                params: {move: slam, reach: 2.5, warning_time: 1.2, strike_time: 1.3, recovery_time: 2.0}
                transitions:
                  - {on: done.state.slam, to: deciding}
              charge:
                include: combat.yaml
                params: {move: charge, reach: 9.0, warning_time: 0.8, lunge_time: 1.2, recovery_time: 1.5}
                transitions:
                  - {on: done.state.charge, to: deciding}
  dead: {final: true}
