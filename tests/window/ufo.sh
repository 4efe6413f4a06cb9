#!/usr/bin/env bash
# Plays Hit UFO with real clicks and keys: hits two discs, loses, and finds the best score in a new window.
# shellcheck source=tests/window/window.sh
source "$(dirname "$0")/window.sh"

hits() {
    grep -c '^ufo hit' "$trace" || true
}

# A disc may have moved on by the time that a click lands, so this aims at each new picture.
hit_discs() {
    local x y
    while [ "$(hits)" -lt "$1" ]; do
        seen=$(wc -l <"$trace")
        await '^ufo (disc|lost)'
        [[ $line == 'ufo disc'* ]] || fail "the game was lost after $(hits) hits"
        read -r _ _ x y <<<"$line"
        click "$x" "$y"
    done
}

open_window ufo --seed 1
await '^ufo title score 0 best 0 '
press Return
await '^ufo announcing .* lives 5 round 1 trial 0 endless 0'
hit_discs 2

await '^ufo lost' 300
score=$(awk '/^ufo hit/ { sum += $4 } END { print sum }' "$trace")
[ "$score" -gt 0 ] || fail "the hits scored nothing"
[[ $line == "ufo lost score $score best $score lives 0 "* ]] || fail "the hits came to $score, but: $line"
close_window

open_window ufo --seed 1
await "^ufo title score 0 best $score "
press e
await '^ufo announcing .* endless 1'
await '^ufo flying'
press p
await '^paused'
press i
await '^inspector open'
press p
await '^resumed'
press r
await '^ufo announcing .* round 1 trial 0 endless 1'
close_window
