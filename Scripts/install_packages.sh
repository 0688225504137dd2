#!/bin/sh
# Installs those of the named Debian packages that are missing. On other systems it says what is needed and goes on.
set -eu

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "If this fails, install your system's equivalents of these Debian packages: $*" >&2
    exit 0
fi

missing=""
for package in "$@"; do
    if [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
        missing="$missing $package"
    fi
done
[ -n "$missing" ] || exit 0
# shellcheck disable=SC2086 # The list is meant to split.
"$(dirname "$0")/may_install.sh" "on this system, with apt-get" $missing

if [ "$(id -u)" -eq 0 ]; then
    as_root=""
elif command -v sudo >/dev/null; then
    as_root=sudo
else
    echo "Packages are missing. As root, run: apt-get install$missing" >&2
    exit 1
fi

$as_root apt-get update -qq >&2
# shellcheck disable=SC2086 # The list is meant to split.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
