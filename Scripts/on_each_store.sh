#!/usr/bin/env bash
# Runs a command against the sample backend in memory, on SQLite and on the server at NECESSARY_TEST_POSTGRES.
#
# Usage: on_each_store.sh BACKEND COMMAND...
set -euo pipefail

backend=$1
shift
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for store in memory "sqlite:$folder/store.db" "$NECESSARY_TEST_POSTGRES"; do
    echo "On ${store%%:*}:"
    "$(dirname "$0")/with_backend.sh" "$backend" --test-controls --store "$store" -- "$@"
done
