#!/usr/bin/env bash
# pushbox and pushbox-bfs on `small` and `xsokoban1`, as a judge would build their bundles.
# --pushbox-small PROGRAM      also runs another solver of the first level
# --pushbox-xsokoban1 PROGRAM  and one of the second, once. Each gets its level on stdin.

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

cases=$root/judge/pushbox
small_baseline=$(option --pushbox-small)
xsokoban1_baseline=$(option --pushbox-xsokoban1)
build --bin pushbox
build_helpers pushbox-checker
"${RUSTC:-rustc}" -O --edition 2021 "$cases/main.rs" -o "$work/bundle"
"${RUSTC:-rustc}" -O --edition 2021 "$root/judge/pushbox-bfs/main.rs" -o "$work/bfs"

# measure_ours LABEL CASE PROGRAM
measure_ours() {
    measure "$1" "$cases/$2.in" "$3"
    "$work/pushbox-checker" "$cases/$2.in" "$work/output" "$cases/$2.out" ||
        fail "$1 gives a wrong answer for $2"
}

# compare_on CASE BASELINE SLOW_RUNS
compare_on() {
    heading "pushbox: $1"
    measure_ours "pushbox, bundle" "$1" "$work/bundle"
    measure_ours "pushbox, Cargo" "$1" "$release/pushbox"
    runs=$3 measure_ours "pushbox-bfs, bundle" "$1" "$work/bfs"
    [[ -z $2 ]] || runs=$3 measure baseline "$cases/$1.in" "$2"
}

compare_on small "$small_baseline" "$runs"
compare_on xsokoban1 "$xsokoban1_baseline" 1
