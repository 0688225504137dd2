#!/usr/bin/env bash
# A throwaway PostgreSQL on the loopback address, for tests.
#
#   postgres.sh with COMMAND...   Runs the command with NECESSARY_TEST_POSTGRES set to a new server's URL.
#   postgres.sh create DIR        Makes a server in DIR and starts it. Prints its URL.
#   postgres.sh start DIR         Starts it again.
#   postgres.sh crash DIR         Stops it at once, with no checkpoint.
#   postgres.sh freeze|thaw DIR   Makes it hang, or lets it go on.
#   postgres.sh pool DIR URL      Starts PgBouncer in DIR, sharing two sessions of that server by transaction. Prints its URL.
#   postgres.sh unpool DIR        Stops it.
#
# POSTGRES_FSYNC=off spares a new server the disk's flushes, which are most of the time that it takes to make a table.
set -euo pipefail

bin=$(dirname "$(ls -v /usr/lib/postgresql/*/bin/initdb 2>/dev/null | tail -n 1 | grep . || command -v initdb)")

# PostgreSQL refuses to run as root.
as_owner() {
    if [ "$(id -u)" -eq 0 ]; then (cd / && runuser -u nobody -- "$@"); else "$@"; fi
}

start() {
    as_owner "$bin/pg_ctl" start --pgdata "$1" --log "$1/log" --silent --wait
}

create() {
    local port
    mkdir -p "$1"
    [ "$(id -u)" -ne 0 ] || chown nobody "$1"
    as_owner "$bin/initdb" --pgdata "$1" --username tester --auth trust --encoding UTF8 --no-locale --no-sync >/dev/null
    printf '%s\n' "listen_addresses = '127.0.0.1'" "unix_socket_directories = ''" "fsync = ${POSTGRES_FSYNC:-on}" \
        >>"$1/postgresql.conf"
    # Below the ports that the system gives to clients, so that none takes it between a crash and a start.
    for port in $(seq $((20000 + RANDOM % 10000)) 30010 | head -n 10); do
        echo "port = $port" >>"$1/postgresql.conf"
        if start "$1" 2>/dev/null; then
            echo "postgres://tester@127.0.0.1:$port/postgres"
            return
        fi
    done
    cat "$1/log" >&2
    return 1
}

pool() {
    local server=${2#*@} port
    server=${server%/*}
    mkdir -p "$1"
    [ "$(id -u)" -ne 0 ] || chown nobody "$1"
    for port in $(seq $((20000 + RANDOM % 10000)) 30010 | head -n 10); do
        printf '%s\n' "[databases]" "* = host=${server%:*} port=${server#*:} user=tester" "[pgbouncer]" \
            "listen_addr = 127.0.0.1" "listen_port = $port" "unix_socket_dir =" "auth_type = any" \
            "pool_mode = transaction" "default_pool_size = 2" "logfile = $1/log" "pidfile = $1/pid" >"$1/pooler.ini"
        rm -f "$1/log"
        as_owner "$(command -v pgbouncer || echo /usr/sbin/pgbouncer)" --daemon --quiet "$1/pooler.ini"
        until grep -qsE 'process up|FATAL' "$1/log"; do sleep 0.05; done
        if grep -q 'process up' "$1/log"; then
            echo "postgres://tester@127.0.0.1:$port/${2##*/}"
            return
        fi
    done
    cat "$1/log" >&2
    return 1
}

crash() {
    as_owner "$bin/pg_ctl" stop --pgdata "$1" --mode immediate --silent --wait
}

signal_all() {
    local server
    server=$(head -n 1 "$2/postmaster.pid")
    kill "-$1" "$server"
    pkill "-$1" --parent "$server"
}

case "${1:-}" in
create | start | crash) "$1" "$2" ;;
pool) pool "$2" "$3" ;;
unpool) kill "$(cat "$2/pid")" ;;
freeze) signal_all STOP "$2" ;;
thaw) signal_all CONT "$2" ;;
with)
    shift
    directory=$(mktemp -d)
    trap 'crash "$directory" || true; rm -rf "$directory"' EXIT
    NECESSARY_TEST_POSTGRES=$(create "$directory")
    export NECESSARY_TEST_POSTGRES
    "$@"
    ;;
*)
    sed -n '2,10s/^# \{0,1\}//p' "$0" >&2
    exit 2
    ;;
esac
