# Sourced by `start` and `test`. Installs what is missing, and nothing when all is there.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

APP_PACKAGES=(
    libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon-x11-0
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libpulse0 libportaudio2 fonts-inter
)

# Takes Debian's names. Elsewhere, a desktop has these libraries or the app names the missing one.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local present missing=() name as_root=()
    present=" $(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr ',\n' '  ') "
    for name; do [[ $present == *" $name "* ]] || missing+=("$name"); done
    ((${#missing[@]})) || return 0
    echo "Installing system packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

find_uv() {
    PATH="$PATH:$root/.tools/bin"
    uv --version >/dev/null 2>&1 && return
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3 python3-venv
    python3 -m venv "$root/.tools"
    "$root/.tools/bin/pip" install --quiet uv >&2
    PATH="$root/.tools/bin:$PATH"
}
