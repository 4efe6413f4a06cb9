#!/usr/bin/env bash
# A scene on a baked level: its pictures, following an agent, and cutting the top off.
# shellcheck source=tests/window/window.sh
. "$(dirname "$0")/window.sh"
scene=$(cd "$(dirname "$0")/../../content" && pwd)/viaduct.yaml
cd "$work"

"$WITS" play "$scene" --screenshot whole.png --seconds 2
"$WITS" play "$scene" --screenshot near.png --seconds 2 --follow 0
for picture in whole near; do
    [ "$(wc -c <$picture.png)" -gt 100000 ] || fail "$picture.png is nearly blank"
done
! cmp -s whole.png near.png || fail "following an agent did not change the picture"

printf 'v 0 0 0\nv 0 0 30\nv 9 0 0\nf 1 2 3\n' >wedge.obj
"$WITS" play wedge.obj --screenshot wedge.png
"$WITS" play "${scene%.yaml}.obj" --screenshot tour.png
! cmp -s wedge.png tour.png || fail "a level that was opened alone was not shown"

open_window "$scene" --seed 1
press n
await '^following 0'
press n
await '^following 1'
press o
await '^overview'
press q
await '^cut at 2.0'
press e
await '^not cut'
close_window

status=0
"$WITS" play "$scene" --screenshot none.png --follow 99 2>"$trace" || status=$?
if [ "$status" -ne 2 ] || ! grep -q 'no agent 99' "$trace"; then
    fail "following an agent that is not there was not refused"
fi
echo "The scene viewer works."
