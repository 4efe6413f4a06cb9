# The arena's monster. Its mood is the table monster.csv. Two regions tell that what happens, and the body acts on it.
chart: arena_monster
uses: agent
params:
  full_health: 300.0
  rest_time: 5.0           # how long after a blow it starts to heal
  heal_time: 3.0
events: [player_seen, player_attacks, player_gone, monster_hurt, monster_healed]
enums:
  temper: [uncaring, annoyed, mad, rage, berserk]
vars:
  shown: {start: uncaring, range: [0, 4]}
actions: {heal: [amount], roar: [temper], doze: []}

states:
  alive:
    parallel: true
    transitions:
      - {on: died, to: dead}
    states:
      mood: {include: monster.csv}
      eyes:
        transitions:
          - {every: 0.25, when: target_visible and in(mood/uncaring), do: [raise player_seen]}
          - {every: 2, when: not target_visible and in(mood/annoyed), do: [raise player_gone]}
      wounds:
        transitions:       # the blow that starts a fight is the attack, and those that follow hurt
          - {on: hit, when: shown <= annoyed, do: [raise player_attacks], to: bleeding}
          - {on: hit, do: [raise monster_hurt], to: bleeding}
        states:
          whole: {}
          bleeding:
            transitions:
              - {after: rest_time, to: healing}
          healing:
            transitions:
              - {when: health >= full_health, to: whole}
              - {every: heal_time, do: [heal(12), raise monster_healed]}
      body:
        transitions:
          - {when: in(mood/uncaring), to: dozing}
          - {when: in(mood/annoyed), to: shooing}
          - {when: in(mood/mad), to: fighting}
          - {when: in(mood/rage), to: charging}
          - {when: in(mood/berserk), to: rampaging}
        states:
          dozing:
            enter: [shown = uncaring]
            during: doze()
            states:
              at_post: {during: patrol(0.35)}
          shooing:
            enter: [shown = annoyed, roar(shown)]
            include: arena_fight.yaml
            params: {pace: 0.25}
          fighting:
            enter: [shown = mad, roar(shown)]
            include: arena_fight.yaml
            params: {pace: 0.5}
          charging:
            enter: [shown = rage, roar(shown)]
            include: arena_fight.yaml
            params: {pace: 0.75}
          rampaging:
            enter: [shown = berserk, roar(shown)]
            include: arena_fight.yaml
            params: {pace: 1.05}
  dead: {final: true}
