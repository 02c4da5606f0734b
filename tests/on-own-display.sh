#!/usr/bin/env bash
# on-own-display.sh COMMAND...: runs it on a new virtual display, where its mouse and key events disturb nobody.
set -euo pipefail
[[ $(uname -s) == Linux ]] || exec "$@"

# Xvfb picks a free number itself, so that any number of these can start at once. It ends with this script.
exec 3< <(exec setpriv --pdeathsig TERM Xvfb -displayfd 1 -screen 0 1920x1200x24 -noreset -nolisten tcp 2>/dev/null)
if ! read -r number <&3; then
    echo "on-own-display: Xvfb did not start" >&2
    exit 1
fi
env -u WAYLAND_DISPLAY DISPLAY=":$number" QT_QPA_PLATFORM=xcb "$@"
