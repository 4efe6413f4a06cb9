# Discs that fly in from either side. Past the last round they go on getting faster, for an endless game.
waves: ufo
params:
  pace: 1.0                # scales every speed

rounds: 10

rules:
  - trials: 10
    kinds:                 # size is the radius, and worth is what the colour multiplies the score by
      green: {weight: "max(4, 11 - round)", size: [1.3, 1.6], worth: 1, haste: 1.0}
    values:
      side: 2 * random_int(0, 1) - 1          # -1 is from the left
      height: [2, 4.5]
      delay: 0.4 * (launch - 1)
      speed: pace * haste * random(9.5, 11) * (1 + 0.035 * (round - 1))
      angle: min(60, random(450, 570) / speed) # the faster the flatter, so that it stays in view
      points: int(worth * speed / size)
      difficulty: speed / size * (1 + 0.25 * (launch - 1))

  - from: 2
    # Each round has two more discs than the last, spread over its trials.
    launches: min(4, (8 + 2 * round + (7 * trial + 3 * round) % 10) / 10)
    kinds:
      amber: {weight: 4, size: [1.05, 1.3], worth: 2, haste: 1.1}

  - from: 4
    kinds:
      red: {weight: "min(4, round - 2)", size: [0.8, 1.0], worth: 3, haste: 1.2}
