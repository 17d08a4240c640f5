#!/usr/bin/env bash
# UVa 816 on 20,000 random mazes, as the judge would build the bundle and as Cargo builds it.
# --abbott PROGRAM  also runs another solver of the problem

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

baseline=$(option --abbott)
build --bin uva816
build_helpers uva816-generator uva816-reference
"${RUSTC:-rustc}" -O --edition 2021 "$root/judge/uva816/main.rs" -o "$work/bundle"

mazes=$work/mazes.in
for seed in {1..200}; do
    "$work/uva816-generator" "$seed" | sed '$d'
done >"$mazes"
echo END >>"$mazes"
"$work/uva816-reference" <"$mazes" >"$work/answer"

measure_ours() {
    measure "$1" "$mazes" "$2"
    cmp -s "$work/output" "$work/answer" || fail "$1 and the naive solver disagree"
}

heading "UVa 816: 20,000 random mazes, $(wc -c <"$mazes") bytes"
measure_ours "uva816, bundle" "$work/bundle"
measure_ours "uva816, Cargo" "$release/uva816"
[[ -z $baseline ]] || measure baseline "$mazes" "$baseline"
