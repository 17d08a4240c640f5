#!/usr/bin/env bash
# The size of each UVa solver as C, and its time beside the Rust that it was made from.
#   --programs FOLDER   Also the size of each program NAME.rs there, and its time on NAME.in

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

build --bin onefile
build_helpers uva816-generator uva589-generator

# race NAME SOURCE INPUT: measures the Rust in SOURCE beside $work/main.c.
race() {
    "${RUSTC:-rustc}" -C opt-level=3 --edition 2021 "$2" -o "$work/rust"
    gcc -O2 -pipe -ansi -DONLINE_JUDGE "$work/main.c" -lm -o "$work/c"
    measure Rust "$3" "$work/rust"
    mv "$work/output" "$work/answer"
    measure C "$3" "$work/c"
    cmp -s "$work/output" "$work/answer" || fail "the two builds of $1 disagree"
}

# compare PROBLEM LAST_LINE COPIES: the input is COPIES of the mazes of 200 seeds.
compare() {
    local problem=$1 last_line=$2 copies=$3 seed copy
    local bundle=("$release/onefile" bundle "$problem" --manifest-path "$root/Cargo.toml")
    "${bundle[@]}" --lang rust >"$work/main.rs"
    "${bundle[@]}" --lang c >"$work/main.c"

    for seed in {1..200}; do
        "$work/$problem-generator" "$seed" | sed '$d'
    done >"$work/mazes"
    for ((copy = 0; copy < copies; copy++)); do
        cat "$work/mazes"
    done >"$work/input"
    echo "$last_line" >>"$work/input"

    heading "$problem as $(wc -c <"$work/main.c") bytes of C, on $(wc -c <"$work/input") bytes of random mazes"
    race "$problem" "$work/main.rs" "$work/input"
}

compare uva816 END 4
compare uva589 '0 0' 4

programs=$(option --programs)
if [[ -n $programs ]]; then
    mkdir -p "$work/programs/src/bin"
    cp "$programs"/*.rs "$work/programs/src/bin"
    printf '[package]\nname = "programs"\nversion = "0.1.0"\nedition = "2021"\n' >"$work/programs/Cargo.toml"
    for file in "$programs"/*.rs; do
        name=$(basename "$file" .rs)
        "$release/onefile" bundle "$name" --manifest-path "$work/programs" -o "$work/main.c"
        heading "$name as $(wc -c <"$work/main.c") bytes of C"
        [[ ! -f $programs/$name.in ]] || race "$name" "$file" "$programs/$name.in"
    done
fi
