#!/usr/bin/env bash
# Compiles the C target against each of these versions of OpenSSL, and runs the vectors on it.
#
# Usage: on_each_openssl.sh VERSION...
#
# The command must have been built. No Swift file sees OpenSSL's headers, so only the C objects are replaced.
set -euo pipefail
cd "$(dirname "$0")/.."

objects=$(swift build --show-bin-path)/necessary.product/Objects.LinkFileList
mapfile -t swift_objects < <(xargs --arg-file "$objects" printf '%s\n' | grep -v '\.c\.o$')

for version in "$@"; do
    prefix=$PWD/.build/openssl/$version
    if [ ! -x "$prefix/bin/openssl" ]; then
        Scripts/may_install.sh "into .build/openssl, from conda-forge" "openssl=$version"
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "openssl=$version" >/dev/null
    fi
    work=$prefix/necessary
    mkdir -p "$work"
    for source in Sources/CNecessaryCrypto/*.c; do
        clang -Wall -Werror -fPIC -I "$prefix/include" -I Sources/CNecessaryCrypto/include -c "$source" \
            -o "$work/$(basename "$source").o"
    done
    swiftc "${swift_objects[@]}" "$work"/*.o "$prefix/lib/libcrypto.so" -o "$work/necessary" \
        -Xlinker --defsym -Xlinker main=necessary_main -Xlinker -rpath -Xlinker "$prefix/lib"

    "$prefix/bin/openssl" version
    ldd "$work/necessary" | grep -F "$prefix/lib/libcrypto" >/dev/null
    "$work/necessary" vectors
done
