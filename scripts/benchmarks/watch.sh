#!/usr/bin/env bash
# Plays two contests of five problems in tmux, and times each verdict from its save. After `init`
# and `watch` it types no command, and fails unless one key submits each problem. Scripts stand in
# for the browser, its two extensions and the clipboard. Cargo fetches AtCoder's crates.
# --onefile PATH plays with that program, in place of a fresh build.

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

if ! type -P tmux curl python3 >/dev/null; then
    echo "skipped: watch needs tmux, curl and python3" >&2
    exit
fi
onefile=$(option --onefile)
[[ -n $onefile ]] || { build --bin onefile && onefile=$release/onefile; }
unset CARGO_TARGET_DIR

mkdir "$work/bin"
for program in wl-copy pbcopy; do
    printf '#!/bin/sh\ncat >"%s/clipboard"\n' "$work" >"$work/bin/$program"
done
for program in xdg-open open; do
    printf '#!/bin/sh\necho "$@" >>"%s/submitted"\n' "$work" >"$work/bin/$program"
done
chmod +x "$work"/bin/*
export PATH=$work/bin:$PATH XDG_CONFIG_HOME=$work/config XDG_CACHE_HOME=$work/cache

terminal() { tmux -u -S "$work/tmux" -f /dev/null "$@"; }
trap 'terminal kill-server 2>/dev/null; rm -rf "$work"' EXIT

shows() { terminal capture-pane -p | grep -F -- "$1" >/dev/null; }

# await COMMAND...: repeats it until it succeeds.
await() {
    local deadline=$((SECONDS + 900))
    until "$@"; do
        ((SECONDS < deadline)) || { terminal capture-pane -p >&2; fail "gave up on: $*"; }
        sleep 0.02
    done
}

browser() { curl --silent --noproxy '*' --max-time 5 "$@"; }

# click LETTER: sends a problem whose answer is its input times the letter's number.
click() {
    browser -H 'Content-Type: application/json' "http://127.0.0.1:$port/" >/dev/null --data "{
        \"name\": \"$1. Times ${factors[$1]}\", \"url\": \"${address//LETTER/$1}\",
        \"timeLimit\": 2000, \"memoryLimit\": 256, \"batch\": {\"id\": \"contest\", \"size\": 5},
        \"tests\": [{\"input\": \"10\\n\", \"output\": \"${factors[$1]}0\\n\"}]}"
}

# Polls as cph-submit does, and succeeds once either way has submitted this many problems.
has_submitted() {
    browser -H 'cph-submit: true' "http://127.0.0.1:$ONEFILE_SUBMIT_PORT/getSubmit" |
        grep -F sourceCode >>"$work/submitted" || true
    (($(wc -l <"$work/submitted") == $1))
}

is_idle() { ! pgrep -P "$(terminal display -p '#{pane_pid}')" >/dev/null; }

# row LABEL COMMAND...: prints how long it takes until the command succeeds.
row() {
    local label=$1 start=${EPOCHREALTIME/./}
    shift
    await "$@"
    awk "BEGIN { printf \"  %-28s %10.2f\n\", \"$label\", (${EPOCHREALTIME/./} - $start) / 1e6 }"
}

# solve NAME FACTOR VERDICT: saves the template, with its answer multiplied.
solve() {
    sed "s/\"{}\", n/& * $2/" template.rs >"src/bin/$1.rs"
    row "$1, from save to $3" shows "[$1 $3]"
}

# play JUDGE PREFIX ADDRESS
play() {
    local address=$3 letter count=0 port
    printf '\nFive problems on %s\n  %-28s %10s\n' "$1" '' 'wall s'
    mkdir "$work/$1"
    cd "$work/$1"
    : >"$work/submitted"
    "$onefile" init --judge "$1" >/dev/null
    terminal new-session -d -x 100 -y 24 "$onefile" watch --port 0
    await shows 'Listening on port'
    port=$(terminal capture-pane -p | sed -n 's/^Listening on port \([0-9]*\).*/\1/p')
    for letter in A B C D E; do
        click "$letter"
    done
    await shows "${2}e"
    row "reading the statement" is_idle
    for letter in A B C D E; do
        [[ $letter != [AD] ]] || solve "$2${letter,}" 7 WA
        solve "$2${letter,}" "${factors[$letter]}" AC
        terminal send-keys s
        await has_submitted $((++count))
    done
    await is_idle
    terminal capture-pane -p | cat -s | sed 's/^/  | /'
    terminal kill-server
}

declare -A factors=([A]=2 [B]=3 [C]=4 [D]=5 [E]=6)
# Not cph-submit's own port, so that a real one never gets these.
ONEFILE_SUBMIT_PORT=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
export ONEFILE_SUBMIT_PORT
play codeforces 9999 https://codeforces.com/contest/9999/problem/LETTER
play atcoder abc999 https://atcoder.jp/contests/abc999/tasks/abc999_LETTER
