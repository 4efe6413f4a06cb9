# Keeps a post. It grows suspicious of what it sees, looks into noises, calls for help, and gives up and goes home.
# Give its kind a `sight` that is shorter than the leash, a `hearing` and a `team`.
chart: sentry
uses: agent
params:
  doubt_time: 1.0          # how long it must see an intruder before it raises the alarm
  look_time: 2.0           # how long it stays where a search has ended
  call_radius: 12.0
  leash: 20.0              # how far from its post it will go
  attack_radius: 1.5
  slack: 0.5

states:
  alive:
    transitions:
      - {on: died, to: dead}
    states:
      on_duty:
        transitions:
          - {when: home_distance > leash, to: giving_up}
        states:
          calm:
            transitions:
              - {on: hit, to: alarmed}
              - {on: called, to: searching}
            states:
              unaware:
                transitions:
                  - {when: target_visible, to: suspicious}
                  - {on: heard, to: investigating}
                states:
                  watching:
                    during: patrol(0.5)
                  investigating:
                    during: search(0.6)
                    transitions:
                      - {on: [finished, failed], to: looking_round}
                      - {on: heard}   # its search follows the newest noise by itself
                  looking_round:
                    transitions:
                      - {after: look_time, to: returning}
                  returning:
                    during: go_home(0.6)
                    transitions:
                      - {on: [finished, failed], to: watching}
              suspicious:
                during: chase(0.2)
                transitions:
                  - {when: not target_visible, to: investigating}
                  - {after: doubt_time, to: alarmed}
          alarmed:
            enter: [shout(call_radius)]
            transitions:
              - {when: not target_visible, held: 1.0, to: searching}
            states:
              chasing:
                during: chase(1.0)
                transitions:
                  - {when: target_distance <= attack_radius, to: attacking}
              attacking:
                during: attack()
                transitions:
                  - {when: target_distance > attack_radius + slack, to: chasing}
          searching:
            during: search(1.0)
            transitions:
              - {when: target_visible, to: alarmed}
              - {on: [finished, failed], to: looking_round}
      giving_up:           # it heeds nothing until it is home, so it cannot flap at the end of its leash
        during: go_home(0.8)
        transitions:
          - {on: finished, when: home_distance <= leash, to: watching}
          - {on: [finished, failed], to: waiting}
      waiting:
        transitions:
          - {after: look_time, to: giving_up}
  dead: {final: true}
