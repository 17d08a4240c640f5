#!/usr/bin/env bash
# The total moves of one set's solutions, on one core: as the search finds them, as `solve` prints
# them, and after `optimize`. Every solution is replayed.
#   --set FILE              the levels
#   --range A-B             only these of them
#   --optimize-limit SECS   for each level, a whole number (default: 10)
#   --yaso PROGRAM          also runs the optimiser of joriswit/YASS, from the same solutions

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

levels=$(option --set)
range=$(option --range)
limit=$(option --optimize-limit 10)
yaso=$(option --yaso)

if [[ -z $levels ]]; then
    printf '\nmoves: skipped, since it needs --set FILE\n'
    exit
fi

# row LABEL FILE: sums each level's shortest solution in the file, with the last run's CPU time.
row() {
    "$release/sokoban" verify "$2" | sed -nE 's/^Level ([0-9]+).*: solved in ([0-9]+) .*/\1 \2/p' |
        awk -v label="$1" -v cpu="$cpu_seconds" '
            !($1 in fewest) || $2 < fewest[$1] { fewest[$1] = $2 }
            END {
                for (level in fewest) { count++; moves += fewest[level] }
                printf "  %-28s %8d %10d %8.2f\n", label, count, moves, cpu
            }'
}

# sokoban NAME ARGUMENT...: keeps the solutions as $work/NAME.sok, and prints their row.
sokoban() {
    run_once /dev/null "$release/sokoban" "${@:2}" --memory-limit 2048 -o "$work/$1.sok"
    ((status <= 1)) || fail "sokoban $2 failed: $(<"$work/errors")"
    row "$1" "$work/$1.sok"
}

build --bin sokoban
printf '\n%s\n  %-28s %8s %10s %8s\n' "$(basename "$levels") $range" '' solved moves 'CPU s'
sokoban first solve "$levels" ${range:+--level "$range"} --time-limit 10 --no-optimize
sokoban solve solve "$levels" ${range:+--level "$range"} --time-limit 10
sokoban optimize optimize "$work/first.sok" --time-limit "$limit"
if [[ -n $yaso ]]; then
    yaso=$(realpath "$(type -P "$yaso")")
    cd "$work"
    run_once /dev/null "$yaso" first.sok -search optimize -optimize moves -maxtime "$limit" \
        -memory 2000 -prompt no
    row YASO first,*Solutions.sok
fi
