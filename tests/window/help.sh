#!/usr/bin/env bash
# The example in the help of `wits play`, which tests/cli/test_help.c cannot run without a screen.
# shellcheck source=tests/window/window.sh
. "$(dirname "$0")/window.sh"
ln -s "$(cd "$(dirname "$0")/../../content" && pwd)" "$work/content"
cd "$work"

read -r -a example < <("$WITS" play --help | sed -n 's/^  wits //p')
"$WITS" "${example[@]}" >"$trace" 2>&1 || fail "the example did not run"
[ -s yard.png ] || fail "the example made no picture"
echo "The help's example works."
