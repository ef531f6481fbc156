#!/bin/sh
# Prints gazectl's version.
sed -n 's/^version = "\(.*\)".*/\1/p' "$(dirname "$0")/../pyproject.toml"
