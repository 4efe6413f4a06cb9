# What the scripts that drive the window share. Source it under an X server, with WITS naming the command.
#
# The window is 1280 by 720 at the screen's corner, so the positions that a game traces are also the screen's.
# shellcheck shell=bash
set -euo pipefail

work=$(mktemp -d)
trace=$work/trace
player=
trap '[ -z "$player" ] || kill "$player" 2>/dev/null; rm -rf "$work"' EXIT
export ALSOFT_DRIVERS=null XDG_DATA_HOME=$work XDG_STATE_HOME=$work

fail() {
    echo "FAILED: $1" >&2
    tail -n 20 "$trace" >&2
    exit 1
}

# await PATTERN [SECONDS]: waits for a line after the one that was last awaited, and leaves it in $line.
await() {
    local deadline=$((SECONDS + ${2:-60})) found
    until found=$(tail -n "+$((seen + 1))" "$trace" | grep -n -m 1 -E "$1"); [ -n "$found" ]; do
        [ "$SECONDS" -lt "$deadline" ] || fail "no line matched '$1'"
        sleep 0.02
    done
    seen=$((seen + ${found%%:*}))
    # shellcheck disable=SC2034 # It is for the caller.
    line=${found#*:}
}

open_window() {
    : >"$trace"
    seen=0
    "$WITS" play "$@" --trace >"$trace" &
    player=$!
    await '^window open'
    xdotool search --sync --name '^Wits' windowmove 0 0 windowfocus --sync
}

close_window() {
    kill "$player"
    wait "$player" || true
    player=
}

click() {
    xdotool mousemove "$1" "$2" click 1
}

press() {
    xdotool key "$1"
}
