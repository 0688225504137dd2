#!/usr/bin/env bash
# Writes each built module's symbol graph into a folder of its own.
#
# Usage: extract_symbols.sh FOLDER
set -euo pipefail
cd "$(dirname "$0")/.."
source Scripts/modules.sh

target=$(swiftc -print-target-info | sed -n 's/.*"triple": "\(.*\)".*/\1/p' | head -n 1)
for module in "${modules[@]}"; do
    mkdir -p "$1/$module"
    rm -f "$1/$module"/*.symbols.json
    swift-symbolgraph-extract -module-name "$module" -target "$target" "${search[@]}" -output-dir "$1/$module" \
        -emit-extension-block-symbols -skip-synthesized-members -skip-inherited-docs
done
