#!/usr/bin/env bash
# Fails if the built modules break the API that is recorded in API/. With --record, records it after that check.
set -euo pipefail
cd "$(dirname "$0")/.."
source Scripts/modules.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for module in "${modules[@]}"; do
    swift-api-digester -dump-sdk -module "$module" "${search[@]}" -avoid-location -avoid-tool-args \
        -abort-on-module-fail -o "$scratch/$module.json"
done

for record in API/*.json.gz; do
    module=$(basename "$record" .json.gz)
    gzip --decompress --stdout "$record" >"$scratch/recorded.json"
    swift-api-digester -diagnose-sdk -input-paths "$scratch/recorded.json" -input-paths "$scratch/$module.json" \
        -o "$scratch/changes"
    if grep -Ev '^(/\*.*\*/)?$' "$scratch/changes"; then
        echo "$module breaks its recorded API" >&2
        exit 1
    fi
done

if [ "${1:-}" = --record ]; then
    for module in "${modules[@]}"; do gzip --no-name --stdout "$scratch/$module.json" >"API/$module.json.gz"; done
fi
