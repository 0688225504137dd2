#!/usr/bin/env bash
# Builds each module's DocC reference into .build/reference, and fails on any warning.
#
# Usage: build_reference.sh FOLDER OF SYMBOL GRAPHS
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf .build/reference
mkdir -p .build/reference
for symbols in "$1"/*; do
    module=$(basename "$symbols")
    docc convert "Sources/$module/$module.docc" --additional-symbol-graph-dir "$symbols" --warnings-as-errors \
        --fallback-bundle-identifier "$module" --output-path ".build/reference/$module.doccarchive" | sed "/^$/d"
done
