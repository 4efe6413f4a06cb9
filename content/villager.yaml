# A daily round: the well, the field, the inn, and home to bed. It runs from what it hunts, and then takes the day up
# again at the hour that it has come to.
chart: villager
uses: agent
places: [well, field, inn]
params:
  hour: 5.0                # seconds
  pace: 0.7
  fright_radius: 6.0
  calm_radius: 12.0

states:
  day:
    parallel: true
    states:
      clock:
        states:
          morning:
            transitions: [{after: 3 * hour, to: noon}]
          noon:
            transitions: [{after: 6 * hour, to: evening}]
          evening:
            transitions: [{after: 4 * hour, to: night}]
          night:
            transitions: [{after: 5 * hour, to: morning}]
      errand:
        states:
          at_ease:
            transitions:
              - {when: target_distance < fright_radius, to: fleeing}
            states:
              deciding:
                choose:
                  - {to: for_water, when: in(morning), score: 1}
                  - {to: for_work, when: in(noon), score: 1}
                  - {to: for_company, when: in(evening), score: 1}
                  - {to: for_sleep}
              for_water:
                transitions: [{when: not in(morning), to: deciding}]
                states:
                  to_well:
                    during: go_to(well, pace)
                    transitions: [{on: [finished, failed], to: drawing_water}]
                  drawing_water:
              for_work:
                transitions: [{when: not in(noon), to: deciding}]
                states:
                  to_field:
                    during: go_to(field, pace)
                    transitions: [{on: [finished, failed], to: working}]
                  working:
              for_company:
                transitions: [{when: not in(evening), to: deciding}]
                states:
                  to_inn:
                    during: go_to(inn, pace)
                    transitions: [{on: [finished, failed], to: drinking}]
                  drinking:
              for_sleep:
                transitions: [{when: not in(night), to: deciding}]
                states:
                  to_bed:
                    during: go_home(pace)
                    transitions: [{on: [finished, failed], to: sleeping}]
                  sleeping:
          fleeing:
            during: flee(1.0)
            transitions:
              - {when: target_distance > calm_radius, to: deciding}
