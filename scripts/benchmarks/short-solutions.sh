#!/usr/bin/env bash
# Short solutions, on one core: how many levels `solve --optimal` proves in both counts, and how
# near `optimize` brings the solutions of `solve` to the best. It fails if a proof disagrees with
# a table. Each set runs once, and XSokoban takes most of a quarter of an hour.
#   --levels DIR        holds microban1.xsb, minicosmos.xsb, yoshio_auto52.xsb and xsokoban90.xsb
#   --optima DIR        holds microban1.tsv (level, fewest moves, fewest pushes) and
#                       xsokoban90.tsv (level, best known pushes), each under a header
#   --xsokoban-range A-B    only these levels of XSokoban
#   --xsokoban-limit SECS   for `optimize`, for each of them (default: 10)

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

levels=$(option --levels)
optima=$(option --optima)
range=$(option --xsokoban-range 1-90)
xsokoban_limit=$(option --xsokoban-limit 10)

if [[ -z $levels || -z $optima ]]; then
    printf '\nshort-solutions: skipped, since it needs --levels DIR and --optima DIR\n'
    exit
fi

# sokoban RESULTS ARGUMENT...: keeps the JSON as $work/RESULTS.
sokoban() {
    run_once /dev/null "$release/sokoban" "${@:2}" --json --memory-limit 2048
    [[ -s $work/output && $status -le 1 ]] || fail "sokoban $2 failed: $(<"$work/errors")"
    mv "$work/output" "$work/$1"
}

# members RESULTS KEY...: prints the level and those members of each solved result, between tabs.
members() {
    awk -v keys="level ${*:2}" '/"status":"solved"/ {
        count = split(keys, names, " ")
        for (at = 1; at <= count; at++) {
            match($0, "[{,]\"" names[at] "\":(\"[a-z,]*\"|[0-9]+)")
            skipped = length(names[at]) + 4
            printf "%s%s", substr($0, RSTART + skipped, RLENGTH - skipped), at < count ? "\t" : "\n"
        }
    }' "$work/$1"
}

# prove FIRST SECOND COLUMN: the first count must be that in the table's column.
prove() {
    sokoban proofs solve "$levels/microban1.xsb" --optimal "$1,$2" --time-limit 5
    members proofs "$1" | awk -F '\t' -v label="$1,$2" -v column="$3" -v cpu="$cpu_seconds" '
        NR == FNR { fewest[$1] = $column; total = FNR - 1; next }
        { proven++ }
        fewest[$1] != "" && $2 != fewest[$1] + 0 { print "  DISAGREES, level " $1; wrong = 1 }
        END { printf "  %-30s %4d of %d %8.2f s CPU\n", label, proven, total, cpu; exit wrong }
    ' "$optima/microban1.tsv" -
}

# shorten SET COUNT SECONDS TABLE [SWITCH]...: the table has each level's best count.
shorten() {
    sokoban first solve "$levels/$1.xsb" --time-limit 10 --no-optimize "${@:5}"
    sokoban short optimize "$levels/$1.xsb" "$work/first" --for "$2" --time-limit "$3" "${@:5}"
    members short "$2_before" "$2" proven | awk -F '\t' -v label="$1, $2, $3 s" -v cpu="$cpu_seconds" '
        NR == FNR { known[$1] = $2; next }
        known[$1] != "" {
            count++; best += known[$1]; before += $2; after += $3
            reached += $3 <= known[$1] + 0; proven += $4 != "\"\""
        }
        END {
            printf "  %-30s %6d %8.2f%% %8.2f%% %8d %8d %8.2f\n", label, count,
                100 * before / best - 100, 100 * after / best - 100, reached, proven, cpu
        }' "$4" -
}

build --bin sokoban
printf '\nsokoban solve --optimal, Microban I, 5 s a level\n'
prove moves pushes 2
prove pushes moves 3

printf '\nsokoban optimize: the total count over the best\n  %-30s %6s %9s %9s %8s %8s %8s\n' \
    '' levels before after 'at best' proven 'CPU s'
for set in minicosmos yoshio_auto52; do
    sokoban fewest solve "$levels/$set.xsb" --optimal moves --time-limit 10
    members fewest moves >"$work/table"
    shorten "$set" moves 1 "$work/table"
done
shorten xsokoban90 pushes "$xsokoban_limit" "$optima/xsokoban90.tsv" --level "$range"
