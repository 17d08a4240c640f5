#!/usr/bin/env bash
# The Timus 1589 bundle on each level that fits 8 x 8, in all eight orientations, once each.
# Every route is checked. The sets are hard.xsb and hunted.xsb in judge/timus1589.
#   --levels DIR        one more set: every DIR/*.xsb
#   --festival PROGRAM  also gives Festival the judge's 5 s on each hard level as it is drawn

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

levels=$(option --levels)
festival=$(option --festival)
folder=$root/judge/timus1589
checker=$work/timus1589-checker
[[ -z $levels || -d $levels ]] || fail "$levels is not a folder"

build_helpers timus1589-generator timus1589-checker
"${RUSTC:-rustc}" -O --edition 2021 "$folder/main.rs" -o "$work/bundle"

# unpack FILE...: writes $work/levels/LEVEL-ORIENTATION.xsb, with the levels numbered from 1.
unpack() {
    rm -rf "$work/levels"
    mkdir "$work/levels"
    "$work/timus1589-generator" orient "$@" | awk -v folder="$work/levels" '
        /^;/ { close(file); file = folder "/" int(count / 8) + 1 "-" count % 8 + 1 ".xsb"; count++; next }
        { print >file }
        END { exit !count }' || fail "no level that fits 8 x 8 could be read from $*"
}

run_bundle() {
    run_once "$1" "$work/bundle"
}

run_festival() {
    : >"$work/festival.sok"
    run_once /dev/null "$(type -P gtimeout || type -P timeout)" -k 1 5 "$festival" "$1" -cores 1 \
        -out_dir "$work" -out_file "$work/festival.sok"
    tr -d '\r' <"$work/festival.sok" | grep -aE '^[lurdLURD]+$' | tail -n 1 >"$work/output" || true
}

# summarise LABEL RUNNER FILE...: prints a row. Fails unless every level is solved.
summarise() {
    local label=$1 runner=$2 file solved
    shift 2
    for file in "$@"; do
        "$runner" "$file"
        solved=0
        "$checker" "$file" "$work/output" /dev/null 2>/dev/null && solved=1
        echo "$(basename "$file" .xsb) $solved $microseconds $cpu_seconds $kilobytes $(tr -d '\n' <"$work/output" | wc -c)"
    done | awk -v label="$label" '
        { solved += $2; total += $3 }
        $3 > slowest { slowest = $3; name = $1 }
        $4 > cpu { cpu = $4 }
        $5 > kilobytes { kilobytes = $5 }
        $6 > moves { moves = $6 }
        END {
            if (NR) printf "  %-24s %11s %9.4f %9.4f %9.2f %9.1f %9d %9s\n", label, solved "/" NR,
                total / NR / 1e6, slowest / 1e6, cpu, kilobytes / 1024, moves, name
            exit !NR || solved < NR
        }'
}

# run_set LABEL FILE...
run_set() {
    unpack "${@:2}"
    summarise "$1" run_bundle "$work"/levels/*.xsb || fail "the bundle failed on a level of $1"
}

printf '\nTimus 1589: the mean wall time, and the worst of the rest\n  %-24s %11s %9s %9s %9s %9s %9s %9s\n' \
    '' solved 'mean s' 'wall s' 'CPU s' 'peak MB' moves slowest
run_set hard.xsb "$folder/hard.xsb"
if [[ -n $festival ]]; then
    summarise "  as drawn" run_bundle "$work"/levels/*-1.xsb
    summarise "  as drawn, Festival" run_festival "$work"/levels/*-1.xsb || true
fi
run_set hunted.xsb "$folder/hunted.xsb"
[[ -z $levels ]] || run_set "$(basename "$levels")" "$levels"/*.xsb
