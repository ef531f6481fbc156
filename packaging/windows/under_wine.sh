#!/bin/sh
# Within check_windows.sh's Debian: under_wine.sh NAME PROGRAM [ARGUMENT...] runs it on a new Windows, in the checkout.
set -eu
export WINEPREFIX="/stage/windows-$1" WINEDEBUG=-all WINEPATH='Z:\stage\python;Z:\stage\python\Library\bin' DISPLAY=:0
# Wine's own ucrtbase lacks functions that NumPy calls, so Microsoft's, which comes with Python, takes its place.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b'
shift
cd "$(dirname "$0")/../.."

mkfifo /tmp/ready
Xvfb :0 -displayfd 3 -noreset -screen 0 1280x800x24 -dpi 96 3>/tmp/ready 2>/dev/null &
read -r _ </tmp/ready
openbox >/dev/null 2>&1 &

rm -rf "$WINEPREFIX"
mkdir "$WINEPREFIX"
wineserver --persistent
wineboot --init >/dev/null 2>&1
cp /stage/python/ucrtbase.dll "$WINEPREFIX/drive_c/windows/system32/"

# Python under Wine can use a pipe for its standard streams, and not a Unix file.
{ true | wine "$@" 2>&1 && echo 0 >/tmp/status || echo $? >/tmp/status; wineserver --kill; } | cat
exit "$(cat /tmp/status)"
