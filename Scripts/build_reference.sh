#!/usr/bin/env bash
# Builds each module's DocC reference into .build/reference, and fails on any warning.
set -euo pipefail
cd "$(dirname "$0")/.."
source Scripts/modules.sh

target=$(swiftc -print-target-info | sed -n 's/.*"triple": "\(.*\)".*/\1/p' | head -n 1)
rm -rf .build/reference
for module in "${modules[@]}"; do
    symbols=.build/reference/symbols/$module
    mkdir -p "$symbols"
    swift-symbolgraph-extract -module-name "$module" -target "$target" "${search[@]}" -output-dir "$symbols" \
        -emit-extension-block-symbols -skip-synthesized-members -skip-inherited-docs
    catalog=$(compgen -G "Sources/$module/*.docc" || true)
    docc convert ${catalog:+"$catalog"} --additional-symbol-graph-dir "$symbols" --fallback-display-name "$module" \
        --fallback-bundle-identifier "$module" --output-path ".build/reference/$module.doccarchive" --warnings-as-errors
done
