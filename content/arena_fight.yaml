# How the arena's monster fights. Each of its moods includes this at a pace of its own.
chart: arena_fight
uses: agent
params: {pace: 1.0, reach: 2.6, swing_time: 1.1}

states:
  closing:
    during: chase(pace)
    transitions:
      - {when: target_distance <= reach, to: swinging}
  swinging:
    during: attack()
    transitions:
      - {after: swing_time, when: target_distance > reach, to: closing}
