# shellcheck shell=sh
# Sourced by scripts/run and scripts/test: makes .venv and installs what is missing.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

# Qt's libraries, a font, and the bus on which programs tell of their controls.
RUN_PACKAGES="libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0 libegl1 libgl1
    libglib2.0-0 libdbus-1-3 libfontconfig1 fonts-dejavu-core at-spi2-core"

fail() {
    echo "$*" >&2
    exit 1
}

find_python() {
    for system_python in python3 python python3.14 python3.13 python3.12 python3.11; do
        "$system_python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    fail "gazectl needs Python 3.11 or later: install it from https://www.python.org/downloads/"
}

# Debian splits venv off its own Python.
python_packages() {
    "$system_python" -c '
import importlib.util, sys
if not importlib.util.find_spec("ensurepip"):
    print("python%d.%d-venv" % sys.version_info[:2])'
}

# On Debian or Ubuntu, installs those of the named packages that are missing, or prints the command that does.
install_packages() {
    command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
    # A package counts under the names it provides too: newer releases add "t64" to some.
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' | grep '^installed ' | tr -s ' ,' '\n')
    missing=
    for package in "$@" $(python_packages); do
        echo "$installed" | grep -qxF "$package" || missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    apt="apt-get -qq -o DPkg::Lock::Timeout=300"
    install="$apt update && DEBIAN_FRONTEND=noninteractive $apt install -y --no-install-recommends$missing"
    if [ "$(id -u)" = 0 ]; then
        echo "Installing system packages:$missing" >&2
        sh -c "$install" >&2
    elif [ "${CI:-}" = true ] && sudo -n true 2>/dev/null; then
        sudo sh -c "$install" >&2
    else
        echo "Some system packages are missing. This installs them:" >&2
        echo "    sudo sh -c 'apt-get update && apt-get install -y --no-install-recommends$missing'" >&2
    fi
}

# Installs gazectl into .venv with the given extra ("" or "[test]"), unless pyproject.toml and the translations,
# which that compiles, are as they were last time.
install_project() {
    scripts=$venv/bin
    case $(uname) in MINGW* | MSYS* | CYGWIN*) scripts=$venv/Scripts ;; esac
    python=$scripts/python
    stamp=$venv/installed$1
    wanted=$(echo "$root" | cat - "$root/pyproject.toml" "$root"/gazectl/locale/*/*/*.po | cksum)
    [ -x "$python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Setting up $venv; the first time takes a few minutes." >&2
    "$python" -m pip --version >/dev/null 2>&1 || "$system_python" -m venv "$venv" >&2
    (cd "$root" && "$python" -m pip install -q --disable-pip-version-check -e ".$1" >&2)
    printf '%s\n' "$wanted" >"$stamp"
}
