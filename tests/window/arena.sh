#!/usr/bin/env bash
# The arena: keys, clicks and buttons, a fight, a loss, starting again, and the inspector over it.
# shellcheck source=tests/window/window.sh
. "$(dirname "$0")/window.sh"
cd "$work"

# Leaves the next place that is traced for the player in $sx and $sy, on the screen.
find_player() {
    seen=$(wc -l <"$trace")
    await '^arena player at'
    read -r _ _ _ _ _ _ sx sy _ <<<"$line"
}

# hold KEY PATTERN: keeps a key down until a line matches.
hold() {
    xdotool keydown "$1"
    await "$2"
    xdotool keyup "$1"
}

open_window arena --seed 1
await '^arena player at 9.5 38.0 .* health 100 seeking running'
hold s '^arena player at 9.5 4[0-2]'
hold Left '^arena player at [0-7]\.'
press c
await '^arena player .* sneaking'
click 1170 570
await '^arena player .* running'
press space
await '^arena hero 0 swings'
sleep 1
click 1170 660
await '^arena hero 0 swings'

press r
await '^arena begins'
find_player
click $((sx + 300)) $((sy - 20))
await '^arena player at 1[5-8]\.'

# A zombie may have moved on by the time that the click lands, and then the player only walks nearer.
for _ in $(seq 60); do
    seen=$(wc -l <"$trace")
    await '^arena foe .*zombie'
    read -r _ _ _ _ _ _ _ sx sy _ <<<"$line"
    click "$sx" "$sy"
    sleep 0.7
    ! grep -q 'zombie [0-9]* is out' "$trace" || break
done
grep -q 'zombie [0-9]* is out' "$trace" || fail "no click felled a zombie"

# The way north from the start leads to the guards, who do the rest.
click 80 678
await '^arena begins'
find_player
click $((sx - 90)) $((sy - 285))
await '^arena player at [0-9]\.[0-9] 2[0-9]'
await '^arena hero 0 is hit'
await '^arena player .* lost' 120

press i
await '^inspector open'
press p
await '^paused'
find_player
click "$sx" "$sy"
await '^chose [0-9]'
xdotool keydown bracketleft
await '^at tick'
await '^at tick'
xdotool keyup bracketleft
press i
await '^inspector shut'
press r
await '^arena player at 9.5 38.0 .* health 100 seeking'
close_window

"$WITS" play arena --screenshot monster.png --follow 2 --inspect
[ "$(wc -c <monster.png)" -gt 100000 ] || fail "the monster's picture is nearly blank"
echo "The arena works."
