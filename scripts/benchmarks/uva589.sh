#!/usr/bin/env bash
# UVa 589 beside Dijkstra's algorithm over player and box, on 20 x 20 mazes, open and rocky.

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

build_helpers uva589-reference uva589-checker
"${RUSTC:-rustc}" -O --edition 2021 "$root/judge/uva589/main.rs" -o "$work/bundle"

# mazes COUNT ROCK_PERCENT: the box is never on the edge, where most mazes would be impossible.
# The random numbers are Park and Miller's, since each awk has a rand() of its own.
mazes() {
    awk -v count="$1" -v rock="$2" '
        function below(bound) { seed = seed * 16807 % 2147483647; return seed % bound }
        function place(letter, cell) {
            do cell = below(400); while (tiles[cell] ~ /[BS]/)
            tiles[cell] = letter
        }
        BEGIN {
            for (seed = 589; count-- > 0;) {
                for (cell = 0; cell < 400; cell++) tiles[cell] = below(100) < rock ? "#" : "."
                row = 1 + below(18)
                tiles[row * 20 + 1 + below(18)] = "B"
                place("S")
                place("T")
                print "20 20"
                for (cell = 0; cell < 400; cell++) printf "%s%s", tiles[cell], cell % 20 == 19 ? "\n" : ""
            }
            print "0 0"
        }'
}

for rock in 0 20; do
    mazes 300 "$rock" >"$work/mazes.in"
    heading "UVa 589: 300 mazes of 20 x 20, $rock% rock"
    measure "uva589, bundle" "$work/mazes.in" "$work/bundle"
    mv "$work/output" "$work/routes"
    measure "naive Dijkstra" "$work/mazes.in" "$work/uva589-reference"
    "$work/uva589-checker" "$work/mazes.in" "$work/routes" "$work/output" ||
        fail "the two solvers disagree"
done
