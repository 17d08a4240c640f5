# shellcheck shell=bash
# What the sections that run `sokoban solve` and its peers share. It follows ../lib.sh.
# shellcheck disable=SC2154 # That file sets $release, $work, $status and $microseconds.

time_limit=$(option --time-limit 10)
memory_limit=$(option --memory-limit 2048)
martin_t=$(option --martin-t)
festival=$(option --festival)
keep=$(option --keep)
sokoban=$release/sokoban

for program in "$martin_t" "$festival"; do
    [[ -n $program ]] || continue
    type -P "$program" >/dev/null || fail "cannot run $program"
    timeout=$(type -P gtimeout || type -P timeout) || fail "a peer needs GNU timeout"
done
[[ -z $keep ]] || mkdir -p "$keep"

# Turns the output of `solve --json` into lines of "level status moves pushes seconds".
tabulate() {
    awk 'function member(key) {
            if (!match($0, "[{,]\"" key "\":\"?[a-z0-9.]+")) return 0
            value = substr($0, RSTART, RLENGTH)
            sub(/.*:"?/, "", value)
            return value
        }
        { print member("level"), member("status"), member("moves"), member("pushes"), member("seconds") }'
}

# solve_set FILE MODE [SWITCH]...: leaves what tabulate prints in $work/results.
solve_set() {
    local switches=(--time-limit "$time_limit" --memory-limit "$memory_limit" "${@:3}")
    if [[ $2 == any ]]; then switches+=(--no-optimize); else switches+=(--optimal "$2"); fi
    run_once /dev/null "$sokoban" solve "$1" --json "${switches[@]}"
    [[ -s $work/output && $status -le 2 ]] || fail "sokoban failed on $1: $(<"$work/errors")"
    [[ -z $keep ]] || cp "$work/output" "$keep/$(basename "${1%.*}").$2.jsonl"
    tabulate <"$work/output" >"$work/results"
}

# Sets $microseconds to what sokoban takes to start. A peer starts anew for each level.
measure_start() {
    echo '5#|#@$.#|5#' >"$work/level.xsb"
    measure start "$work/level.xsb" "$sokoban" solve >/dev/null
}

# run_peer MODE FILE LEVEL: runs the mode's peer, and prints a line as tabulate does.
run_peer() {
    local limited=("$timeout" -k 1 "$time_limit")
    # The first board that `show` prints is the start, with or without a stored solution.
    { "$sokoban" show "$2" --level "$3" || true; } | sed '1d; /^$/,$d' >"$work/level.xsb"
    if [[ $1 == any ]]; then
        # Festival's own -time makes it give up early, so it is stopped from outside.
        : >"$work/festival.sok"
        run_once /dev/null "${limited[@]}" "$festival" "$work/level.xsb" -cores 1 \
            -out_dir "$work" -out_file "$work/festival.sok"
        mv "$work/festival.sok" "$work/output"
    else
        run_once /dev/null "${limited[@]}" "$martin_t" "--$1" "$work/level.xsb"
    fi
    echo "$3 $(judge_peer) ${microseconds}e-6"
}

# Prints "status moves pushes" for the peer's last run.
judge_peer() {
    local route verdict
    route=$(tr -d '\r' <"$work/output" | grep -aE '^[lurdLURD]+$' | tail -n 1) || true
    if ((status == 124)); then
        echo timeout 0 0
    elif verdict=$("$sokoban" verify "$work/level.xsb" - <<<"$route"); then
        [[ $verdict =~ ([0-9]+)\ moves?,\ ([0-9]+) ]]
        echo solved "${BASH_REMATCH[@]:1}"
    else
        echo failed 0 0
    fi
}
