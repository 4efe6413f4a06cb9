#!/usr/bin/env bash
# The menu, the controls that all games share, resizing, screenshots, and what stops the window from opening.
# shellcheck source=tests/window/window.sh
. "$(dirname "$0")/window.sh"
content=$(cd "$(dirname "$0")/../../content" && pwd)
cd "$work"

open_window --seed 1
click 250 436
await '^opening arena'
press Escape
await '^opening menu'
click 250 528
await '^opening scene'
press p
await '^paused'
click 1110 34
await '^resumed'
press m
await '^muted'
press Escape
await '^opening menu'

# At three quarters of the size, everything is at three quarters of the distance from the corner.
xdotool search --name '^Wits' windowsize --sync 960 540
press m
await '^unmuted'
click 188 258
await '^opening ufo'
press F12
await '^saved wits-001.png'
[ "$(od -An -tu1 -j16 -N8 wits-001.png | xargs)" = "0 0 3 192 0 0 2 28" ] || fail "the picture is not 960 by 540"
close_window

"$WITS" play "$content/horde.yaml" --screenshot horde.png --seconds 0.2
[ "$(wc -c <horde.png)" -gt 100000 ] || fail "the horde's picture is nearly blank"

# A game that cannot open leaves the menu running, and opens once its file is mended.
cp -r "$content" copy
echo 'win: [' >>copy/priests_and_devils.yaml
open_window --content copy
press 1
await '^failed river'
cp "$content/priests_and_devils.yaml" copy
press Return
await '^river waiting 3P3DB'
xdotool search --name '^Wits: Priests and Devils$' >/dev/null || fail "the title does not name the game"

# A change of party reads the file again. If that is broken, the game goes on.
echo 'win: [' >>copy/priests_and_devils.yaml
click 334 53
await '^refused: The party stays as it is. priests_and_devils.yaml, line'
press n
await '^river waiting .* crossings 1 fewest 11'
close_window

# The desktop's dialog is played by a script that chooses a recording.
"$WITS" run "$content/courtyard.yaml" --seconds 0.5 --record yard.rec >/dev/null
mkdir bin
printf '#!/bin/sh\necho yard.rec\n' >bin/zenity
chmod +x bin/zenity
PATH=$work/bin:$PATH open_window "$content/courtyard.yaml" --inspect
click 1045 686 # Open recording
await '^The recording ends here'
close_window

refuses() {
    local wanted=$1 status=0
    shift
    "$@" 2>"$trace" || status=$?
    if [ "$status" -ne 2 ] || ! grep -q "$wanted" "$trace"; then
        fail "'$*' did not end with 2 and say '$wanted'"
    fi
}
refuses 'no window can be opened' env -u DISPLAY -u WAYLAND_DISPLAY "$WITS" play
refuses 'the games are river, ufo and arena' "$WITS" play rivr
refuses 'guard.yaml:[0-9]*:[0-9]*: error' "$WITS" play "$content/guard.yaml"
for broken in river:priests_and_devils ufo:ufo_waves arena:arena; do
    echo 'win: [' >>"copy/${broken#*:}.yaml"
    refuses "${broken#*:}.yaml:[0-9]*:[0-9]*: error" timeout 60 "$WITS" play "${broken%:*}" --content copy
done
echo "The menu works."
