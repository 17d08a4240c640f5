# shellcheck shell=bash
# What the benchmark's sections share. A section opens with a comment that names each of its
# options, which `scripts/bench --help` prints, and goes on like this:
#
#     source "$(dirname "$0")/lib.sh"
#     baseline=$(option --abbott)
#     build --bin uva816
#     heading "20,000 mazes"
#     measure uva816 "$work/mazes.in" "$release/uva816"
#     [[ -z $baseline ]] || measure baseline "$work/mazes.in" "$baseline"
#
# It needs Bash 5 and GNU time.

set -euo pipefail
export LC_ALL=C

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # The sections use it.
release=${CARGO_TARGET_DIR:-$root/target}/release
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
arguments=("$@")

fail() {
    echo "error: $*" >&2
    exit 2
}

# option NAME [DEFAULT]: prints the value that follows NAME on the command line.
option() {
    local index value=${2-}
    for index in "${!arguments[@]}"; do
        if [[ ${arguments[index]} == "$1" ]]; then
            value=${arguments[index + 1]-}
            [[ -n $value ]] || fail "$1 needs a value"
        fi
    done
    printf '%s' "$value"
}

gnu_time=$(type -P gtime || type -P time) || fail "the benchmark needs GNU time"
[[ -n ${EPOCHREALTIME-} ]] || fail "the benchmark needs Bash 5"
runs=$(option --runs 5)
[[ $runs =~ ^[1-9][0-9]*$ ]] || fail "--runs needs a whole number above 0"

# build CARGO_ARGUMENTS...: builds targets into $release.
build() {
    cargo build --quiet --release --manifest-path "$root/Cargo.toml" "$@"
}

# build_helpers PROBLEM-ROLE...: builds each judge/PROBLEM/ROLE.rs as $work/PROBLEM-ROLE.
build_helpers() {
    local name
    build --lib
    for name in "$@"; do
        rustc -O --edition 2021 --extern onefile="$release/libonefile.rlib" \
            -o "$work/$name" "$root/judge/${name%-*}/${name##*-}.rs"
    done
}

# heading TITLE: starts a table. Its ratios are to its first row.
heading() {
    first_microseconds=
    printf '\n%s\n  %-28s %10s %8s %9s %8s %8s\n' "$1" '' 'wall s' 'CPU s' 'peak MB' 'x time' 'x memory'
}

# run_once INPUT COMMAND...: runs it, with its output in $work/output and $work/errors, and sets
# $status, $microseconds (wall), $cpu_seconds and $kilobytes (peak resident memory).
run_once() {
    local input=$1 start user system
    shift
    status=0
    start=${EPOCHREALTIME/./}
    "$gnu_time" -f '%U %S %M' -o "$work/usage" "$@" <"$input" >"$work/output" 2>"$work/errors" || status=$?
    microseconds=$((${EPOCHREALTIME/./} - start))
    [[ $status != 12[67] ]] || fail "cannot run $1"
    read -r user system kilobytes < <(tail -n 1 "$work/usage")
    cpu_seconds=$(awk "BEGIN { print $user + $system }")
}

# measure LABEL INPUT COMMAND...: prints a row for the fastest of $runs runs, and sets what
# run_once does. A command that fails runs once, and its row says so. For a slow command, write
# `runs=1 measure …`.
measure() {
    local label=$1 run fastest='' remark=''
    shift
    for ((run = 0; run < runs; run++)); do
        run_once "$@"
        if [[ -z $fastest || $status != 0 ]] || ((microseconds < ${fastest%% *})); then
            fastest="$microseconds $cpu_seconds $kilobytes"
        fi
        [[ $status == 0 ]] || { remark="  failed with exit code $status"; break; }
    done
    read -r microseconds cpu_seconds kilobytes <<<"$fastest"
    if [[ -z ${first_microseconds-} ]]; then
        first_microseconds=$microseconds first_kilobytes=$kilobytes
    fi
    printf '  %-28s ' "$label"
    awk -v remark="$remark" "BEGIN {
        printf \"%10.4f %8.2f %9.1f %8.2f %8.2f%s\n\", $microseconds / 1e6, $cpu_seconds, $kilobytes / 1024,
            $microseconds / $first_microseconds, $kilobytes / $first_kilobytes, remark
    }"
}
