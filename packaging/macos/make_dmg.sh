#!/bin/sh
# Makes dist/gazectl-VERSION-macos-ARCHITECTURE.dmg from the bundle: the app, and a link to drag it onto.
set -eu
cd "$(dirname "$0")/../.."
tree=build/dmg

rm -rf "$tree"
mkdir -p "$tree"
ditto dist/gazectl.app "$tree/gazectl.app"
ln -s /Applications "$tree/Applications"
hdiutil create -ov -volname gazectl -fs HFS+ -format ULFO -srcfolder "$tree" \
    "dist/gazectl-$(sh packaging/version.sh)-macos-$(uname -m).dmg"
