#!/bin/sh
# Runs the committed gazectl under Wine, with a Windows Python.
#
# Usage, as root, with debootstrap, iproute2 and micromamba: packaging/check_windows.sh FOLDER [STAGE...]
#   tests       the tests that need no Linux rig
#   desktop     gazectl's Windows modules against Notepad
#   bundle      builds the bundle
#   installer   builds the installer from that bundle
#   installed   installs it, has it work Notepad, upgrades it while it runs, and uninstalls it
# With no stage it does them all. FOLDER takes 8 GB, and keeps Wine, Python and the libraries for the next run.
set -eu
. "$(dirname "$0")/chroot.sh"
python=$folder/stage/python
FIRST_RELEASE=1ecbd7e

windows_python() {
    CONDA_OVERRIDE_WIN=10 micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.12
    micromamba create -q -y -p "$folder/tools" -c conda-forge uv
}

# pip would judge the dependencies' markers by this system. Qt 6.10 needs icuuc.dll, which Wine lacks.
install_project() {
    "$folder/tools/bin/uv" pip install -q --native-tls --python python3 --python-platform x86_64-pc-windows-msvc \
        --python-version 3.12 --target "$python/Lib/site-packages" --reinstall-package gazectl \
        "$folder/stage/gazectl[bundle,test]" 'PySide6-Essentials<6.10'
}

# under_wine STAGE COMMAND: on a fresh Windows, with a screen of its own and no network.
under_wine() {
    offline=true inside debian "sh gazectl/packaging/windows/under_wine.sh $*"
}

tests() {
    # Wine leaves a file's name as it was when only its letter case is to change.
    skipped='--deselect tests/calibration/test_store.py::test_a_name_matches_however_it_is_typed'
    under_wine tests "python.exe -m pytest --numprocesses 2 --dist worksteal -q $skipped ${PYTEST_ADDOPTS:-}"
}

desktop() {
    under_wine desktop "python.exe -m pytest -v packaging/windows/test_desktop.py ${PYTEST_ADDOPTS:-}"
}

bundle() {
    under_wine bundle 'python.exe -m PyInstaller --noconfirm --log-level WARN packaging/gazectl.spec'
}

installer() {
    inside debian "sh gazectl/packaging/windows/make_installer.sh '-XTarget amd64-unicode' -DQUICK"
}

installed() {
    mkdir -p "$folder/stage/release"
    git -C "$checkout" archive "$FIRST_RELEASE" gazectl | tar -xC "$folder/stage/release"
    cp "$python"/Lib/site-packages/gazectl/vision/networks/*.tflite "$folder/stage/release/gazectl/vision/networks/"
    under_wine installed "python.exe -m pytest -v packaging/windows/test_installed.py ${PYTEST_ADDOPTS:-}"
}

once debian new_debian debian trixie
once wine install_in debian wine wine64 fonts-dejavu-core xvfb xauth openbox nsis
once python windows_python
take_commit
install_project
do_stages "tests desktop bundle installer installed" "$@"
