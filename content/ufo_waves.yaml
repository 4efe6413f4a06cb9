# Discs that fly in from either side. Past the last round they go on getting faster, for an endless game.
waves: ufo
params:
  pace: 1.0                # scales every speed

rounds: 10

rules:
  - trials: 10
    kinds:                 # worth is what the colour adds to the score
      green: {weight: "max(1, 11 - round)", size: [1.3, 1.6], worth: 1, haste: 1.0}
    values:
      side: 2 * random_int(0, 1) - 1          # -1 is from the left
      height: [1, 4]
      angle: random(35, 50) - 0.5 * min(round, 30)
      speed: pace * haste * random(11, 13) * (1 + 0.04 * (round - 1))
      points: int(worth * speed / size)
      difficulty: speed / size * (1 + 0.25 * (launch - 1))

  - from: 2
    launches: [1, 2]
    kinds:
      amber: {weight: 3, size: [1.0, 1.3], worth: 2, haste: 1.1}

  - from: 4
    launches: ["min(6, round / 4)", "min(8, 2 + round / 4)"]
    kinds:
      red: {weight: round - 2, size: [0.7, 1.0], worth: 3, haste: 1.2}
