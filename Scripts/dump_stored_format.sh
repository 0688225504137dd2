#!/usr/bin/env bash
# Writes Tests/StoredFormats/N for the latest schema version: a populated database of each dialect, as SQL.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ "${1:-}" != --inside ]; then
    Scripts/install_packages.sh libssl-dev pkg-config libsqlite3-dev libpq-dev postgresql sqlite3
    exec Scripts/postgres.sh with "$0" --inside
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
NECESSARY_WRITE_STORED_FORMAT=$scratch/store.db swift test --enable-all-traits --filter StoredFormatTests/populate

folder=Tests/StoredFormats/$(sqlite3 "$scratch/store.db" 'SELECT max(abs(version)) FROM necessary_versions')
mkdir -p "$folder"
sqlite3 "$scratch/store.db" .dump | grep -Ev '^(PRAGMA|BEGIN TRANSACTION|COMMIT)' >"$folder/sqlite.sql"
pg_dump --inserts --no-owner --table 'necessary_*' "$NECESSARY_TEST_POSTGRES" |
    grep -Ev '^(--|$|SET |SELECT pg_catalog.set_config|\\)' >"$folder/postgres.sql"
