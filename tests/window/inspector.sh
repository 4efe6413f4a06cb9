#!/usr/bin/env bash
# Uses the inspector with real keys and clicks: time, a break, edits to a chart, and a recording.
# shellcheck source=tests/window/window.sh
. "$(dirname "$0")/window.sh"
cp "$(dirname "$0")/../../content/guard.yaml" "$work"
cd "$work"
cat >yard.yaml <<'END'
scene: yard
level: {outlines: [[[0, 0], [40, 0], [40, 20], [0, 20]]]}
kinds:
  guard: {chart: guard.yaml, hunts: thief}
  thief: {speed: 0}
agents:
  - {kind: guard, at: [10, 10]}
  - {kind: thief, at: [25, 10]}
END

open_window yard.yaml --seed 1 --follow 0
await '^chose 0'
press i
await '^inspector open'
click 640 390
await '^chose none'
press n
await '^chose 0'
press 1
await '^overlay Mesh on'

press period
await '^at tick'
later=$line
press comma
await '^at tick'
[ "$line" != "$later" ] || fail "going back changed nothing"
press period
await '^at tick'
[ "$line" = "$later" ] || fail "a step back and a step on gave '$line', and not '$later'"
click 466 652
await '^at tick [0-9] '

sed -i 's/to: chasing}/to: chaseing}/' guard.yaml
await '^edit broken'
await "^notice guard.yaml:16: .*'chasing'"
sed -i 's/to: chaseing}/to: patrolling}/' guard.yaml
await '^edit unsound'
await '^notice guard.yaml:[0-9]+: '
sed -i '16s/to: patrolling}/to: chasing}/; 25s/to: patrolling}/to: chasing}/; s/chase_radius: 10/chase_radius: 16/' guard.yaml
await '^edit loaded'
press b
await '^Nothing to save'

click 100 180
press p
await '^Break: guard 0 entered attacking'
await '^at tick'
later=${line##* }
press b
await '^Saved wits-001.rec'
close_window

open_window yard.yaml --seed 2 --replay wits-001.rec
await '^The recording ends here'
await '^at tick'
[ "${line##* }" = "$later" ] || fail "the recording ended with '$line', and not with the hash $later"
close_window
echo "The inspector works."
