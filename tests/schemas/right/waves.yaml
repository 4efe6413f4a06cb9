waves: every_key
params: {pace: 1.0}
rounds: 3
rules:
  - trials: 2
    kinds:
      rock: {weight: 3, size: [1, 2]}
      dust:
    values: {size: 0.1, speed: pace * round}
  - {from: 2, launches: [1, round]}
