#!/bin/sh
# Makes dist/gazectl-VERSION-windows-setup.exe from the bundle. It needs NSIS, which gets the arguments.
set -eu
cd "$(dirname "$0")"
makensis -V2 -WX -INPUTCHARSET UTF8 "-DVERSION=$(sh ../version.sh)" "$@" installer.nsi
