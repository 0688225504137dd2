#!/usr/bin/env bash
# Runs a command against a sample backend that listens on a free loopback port.
#
# Usage: with_backend.sh BACKEND [OPTION...] -- COMMAND...
#
# In the command, {url}, {token} and {pid} stand for the backend's URL, test token and process ID.
set -euo pipefail

backend=()
while [ "$1" != -- ]; do
    backend+=("$1")
    shift
done
shift

log=$(mktemp)
SAMPLE_TEST_TOKEN=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
export SAMPLE_TEST_TOKEN
"${backend[@]}" --port 0 --quiet >"$log" &
pid=$!
trap 'kill "$pid" 2>/dev/null || true; rm -f "$log"' EXIT

until url=$(grep -o 'http://.*' "$log"); do
    kill -0 "$pid"
    sleep 0.1
done

command=("${@//\{url\}/$url}")
command=("${command[@]//\{token\}/$SAMPLE_TEST_TOKEN}")
"${command[@]//\{pid\}/$pid}"

kill "$pid"
wait "$pid"
