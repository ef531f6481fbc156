#!/bin/sh
# Makes dist/gazectl_VERSION_ARCHITECTURE.deb from the bundle. Arguments go to dpkg-deb.
set -eu
umask 022
cd "$(dirname "$0")/../.."
tree=build/deb

rm -rf "$tree"
mkdir -p "$tree/DEBIAN" "$tree/opt" "$tree/usr/bin"
cp -a dist/gazectl "$tree/opt/"
ln -s /opt/gazectl/gazectl "$tree/usr/bin/gazectl"
install -Dm644 -t "$tree/usr/share/applications" packaging/linux/gazectl.desktop
install -Dm644 -t "$tree/usr/share/icons/hicolor/scalable/apps" packaging/gazectl.svg
install -Dm644 -t "$tree/usr/share/doc/gazectl" THIRD-PARTY-NOTICES.md CHANGELOG.md
install -m644 LICENSE "$tree/usr/share/doc/gazectl/copyright"
chmod -R u=rwX,go=rX "$tree"

# A bundle leaves out the C library and the libraries that belong with the graphics driver.
cat >"$tree/DEBIAN/control" <<END
Package: gazectl
Version: $(sh packaging/version.sh)
Architecture: $(dpkg --print-architecture)
Maintainer: The gazectl maintainers
Section: utils
Priority: optional
Installed-Size: $(du -sk "$tree" | cut -f1)
Depends: libc6 (>= $(getconf GNU_LIBC_VERSION | cut -d' ' -f2)), libegl1, libgl1, libxcb1, fontconfig, xkb-data
Recommends: at-spi2-core, espeak-ng, pulseaudio-utils | pipewire-bin | alsa-utils,
 gstreamer1.0-tools, gstreamer1.0-pipewire, gstreamer1.0-plugins-good
Description: Run a computer with your eyes and an ordinary webcam
 A tray program for people who cannot use their hands. It points, clicks,
 scrolls, writes and speaks, and learns the eyes in a wizard that needs no hands.
END
dpkg-deb --root-owner-group -Zxz "$@" --build "$tree" dist
