#!/bin/sh
# Tries the committed gazectl in a fresh minimal Debian with nothing but Python.
#
# Usage, as root, with debootstrap installed: [SUITE=stable] packaging/check_debian.sh FOLDER [STAGE...]
#   run         the README's command that runs the demo
#   deb         builds the bundle and the .deb, after `run`
#   installed   installs that .deb in a Debian without Python, uses it, and removes it
#   tests       the README's command that runs the tests
# With no stage it does all four. FOLDER takes 7 GB, and keeps both Debians and .venv for the next run.
set -eu
. "$(dirname "$0")/chroot.sh"

with_python() {
    cp -a "$folder/bare" "$folder/python"
    install_in python python3
}

run() {
    inside python 'gazectl/scripts/run demo'
}

deb() {
    install_in python binutils libpython3-dev
    inside python "cd gazectl; rm -rf dist; .venv/bin/pip install -q -e '.[bundle]'
        .venv/bin/pyinstaller --log-level WARN packaging/gazectl.spec; packaging/linux/make_deb.sh -Zzstd -z1"
}

installed() {
    install_in bare --reinstall './gazectl/dist/*.deb'
    inside bare '! command -v python3 || exit; gazectl demo; gazectl lexicon de >/tmp/words'
    inside bare 'LANGUAGE=de gazectl status 2>&1 | grep "läuft nicht"'
    # The bundle must find its own libraries for a window, before an X server brings the system's.
    # shellcheck disable=SC2016
    inside bare 'cd /opt/gazectl/_internal; ! LD_LIBRARY_PATH=$PWD ldd PySide6/Qt/plugins/platforms/libqxcb.so | grep "not found"'
    install_in python desktop-file-utils
    cp "$folder/bare/usr/share/applications/gazectl.desktop" "$folder/stage/"
    inside python 'desktop-file-validate gazectl.desktop'
    inside bare 'apt-get -qq purge -y gazectl >/dev/null; test ! -e /opt/gazectl'
}

tests() {
    inside python gazectl/scripts/test
}

once bare new_debian bare "${SUITE:-stable}"
once python with_python
take_commit
do_stages "run deb installed tests" "$@"
