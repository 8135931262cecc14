# shellcheck shell=bash
# What every step begins with. It moves to the top of the checkout.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."

root=$PWD
# Toolchains and their build folders, kept so that a second run is quick. It is safe to delete.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/sketchcade-ci
scratch=$(mktemp -d)

clean_up() {
    local running
    mapfile -t running < <(jobs -p)
    [ ${#running[@]} = 0 ] || kill "${running[@]}" 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

step() { printf '\n== %s\n' "$1"; }

fail() {
    echo "error: $1" >&2
    exit 1
}

# debian PACKAGE...: installs those that are missing.
debian() {
    local as_root=()
    if dpkg -s "$@" >/dev/null 2>&1; then return; fi
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Installs a screen with no monitor, a window manager, hands, and drivers that need no graphics card.
install_desktop() {
    debian xvfb openbox xdotool imagemagick procps mesa-vulkan-drivers libvulkan1 libegl1 libgl1-mesa-dri libgles2 \
        libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2 libx11-xcb1 libasound2-data alsa-utils fonts-wqy-microhei
}

# eventually WHAT COMMAND...: tries until it succeeds. The limit only ends a check that has failed.
eventually() {
    local limit=$((SECONDS + 240))
    until "${@:2}"; do
        ((SECONDS < limit)) || fail "gave up waiting for $1"
        sleep 0.2
    done
}

# start_screen WIDTHxHEIGHT: sets DISPLAY to a screen that lasts as long as the script.
start_screen() {
    Xvfb -displayfd 3 -noreset -screen 0 "$1x24" 3>"$scratch/display" 2>/dev/null &
    eventually "Xvfb" test -s "$scratch/display"
    DISPLAY=:$(cat "$scratch/display")
    export DISPLAY
    unset WAYLAND_DISPLAY
}

# shellcheck source=.ci/builds.sh
source .ci/builds.sh
# shellcheck source=.ci/toolchains.sh
source .ci/toolchains.sh
