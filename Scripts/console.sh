#!/usr/bin/env bash
# Serves the sample backend's console on loopback, over a synthetic week that is removed afterwards.
#
# Usage: console.sh FOLDER-OF-BUILT-PROGRAMS [BACKEND OPTION...]
set -euo pipefail
built=$1
shift

week=$(mktemp -d)
trap 'rm -rf "$week"' EXIT
echo "Making a synthetic week…"
"$built/sample-week" "$week"

NECESSARY_KEYS=$(cat "$week/keys")
SAMPLE_OPERATOR_PASSWORD=${SAMPLE_OPERATOR_PASSWORD:-demo}
export NECESSARY_KEYS SAMPLE_OPERATOR_PASSWORD
echo "Open /operator at the address below, with any name. The password is SAMPLE_OPERATOR_PASSWORD, or else \"demo\"."
"$built/sample-backend" --quiet --store "sqlite:$week/store.db" --releases "$week/releases.json" \
    --revocations "$week/revocations.json" "$@"
