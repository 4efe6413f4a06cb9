#!/usr/bin/env bash
# Plays Priests and Devils in a real window, to a loss and to a win.
# shellcheck source=tests/window/window.sh
source "$(dirname "$0")/window.sh"

# expect PATTERN: how the game must stand when it next comes to rest.
expect() {
    await '^river '
    [[ $line =~ $1 ]] || fail "wanted '$1' but got '$line'"
}

# click_on THING PATTERN
click_on() {
    local x y
    read -r _ _ x y < <(grep "^$1 at " "$trace" | tail -n 1)
    click "$x" "$y"
    expect "$2"
}

# press_for KEY PATTERN
press_for() {
    press "$1"
    expect "$2"
}

open_window river
expect 'waiting 3P3DB aboard 0 crossings 0 fewest 11'

click_on boat 'waiting 3P3DB aboard 0'
click_on priest1 'aboard 1'
click_on priest2 'aboard 2'
click_on devil1 'aboard 2'
click_on boat 'outnumbered 1P3D '

press_for u 'waiting 3P3DB aboard 2 crossings 0'
click_on priest2 'aboard 1'
click_on devil1 'aboard 2'
press_for space 'waiting 2P2D aboard 2 crossings 1'
press_for h 'waiting 2P2D aboard 2 crossings 1 .* hint'
press_for n 'waiting 3P2DB aboard 1 crossings 2'
press_for r 'waiting 3P3DB aboard 0 crossings 0'

# These are the buttons that take a seat away and add one. A third seat keeps the win short.
click 274 53
expect 'fewest -1'
click 334 53
expect 'fewest 11'
click 334 53
expect 'fewest 5'
press_for a 'won 0P0D aboard 0 crossings 5'

close_window
echo "Priests and Devils: lost, undone and won"
