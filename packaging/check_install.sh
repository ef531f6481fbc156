#!/bin/sh
# Installs the committed gazectl twice, from a wheel and from a git URL, and runs the demo outside the checkout.
set -eu
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

install_and_demo() {
    echo "== $1"
    python3 -m venv "$1"
    "$1/bin/pip" install -q "$2"
    GAZECTL_HOME=$scratch/home "$1/bin/gazectl" demo --no-window
    "$1/bin/gazectlw" --version
    GAZECTL_HOME=$scratch/home LANGUAGE=de "$1/bin/gazectl" status 2>&1 | grep 'läuft nicht'
}

# From a clone, so that nothing git-ignored in the checkout can make up for what the build lacks.
git clone -q "$checkout" source
python3 -m venv builder
builder/bin/pip install -q build
builder/bin/python -m build --outdir dist source >build.log 2>&1 || { cat build.log; exit 1; }
rm -rf source

install_and_demo from-wheel dist/*.whl
install_and_demo from-git "git+file://$checkout"
echo "Both installations run the demo, and speak German."
