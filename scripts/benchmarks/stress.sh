#!/usr/bin/env bash
# `onefile stress` on 30 problems with a planted bug each, and its rate on trivial cases beside a
# bare loop that starts the same three programs.
#   --half NAME       Only the `tuned` or the `held-out` problems, or `none`
#   --seed N          The first seed [default: 1]
#   --onefile PATH    The program to measure, in place of a fresh build
#   --stressed PATH   The program of the crate `stressed`, for its rate

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

problems=$root/scripts/benchmarks/stress
onefile=$(option --onefile)
[[ -n $onefile ]] || { build --bin onefile; onefile=$release/onefile; }

# part HALF NAME PART: prints the sample or one of the programs of a problem.
part() {
    awk -v name="$2" -v part="$3" '
        $1 == "===" { problem = $2; section = ""; next }
        $1 == "---" { section = $2; next }
        problem == name && section == part' "$problems/$1.txt"
}

program() {
    printf 'use planted::*;\nfn main() {\n%s\n}\n' "$(part "$@")"
}

# Prints a generator's loops and draws, without its bounds and with its variables numbered.
skeleton() {
    sed -E '/^(\/\/|use )/d; s/shared_size/size/; s/, [0-9_]+\);/);/; s/"[^"]*"|(kit::)?[A-Z]+CASE//g
        s/-?[a-z0-9_]+( - 1)?\.\.=-?[a-z0-9_]+//g; s/let l =//' |
        grep -oE 'let [a-z]+ = g\.(size|tests|edge_count)|0\.\.[a-z]+|g\.[a-z_]+\([a-z, ]*|\}' |
        awk '/^let/ { number[$2] = ++count; print $4; next }
             { n = split($0, word, /[^a-z_]+/); for (i = 1; i <= n; i++)
                   printf "%s ", word[i] in number ? number[word[i]] : word[i]; print "" }'
}

# try HALF NAME FEWEST: prints a row, and counts the problem in $drafted and $found.
try() {
    local half=$1 name=$2 fewest=$3 folder=judge/$2 draft=no tokens=none
    mkdir -p "$folder"
    program "$half" "$name" solution >"src/bin/$name.rs"
    program "$half" "$name" reference >"$work/reference.rs"
    rustc --edition 2021 --extern planted="$work/libplanted.rlib" -o "$work/reference" "$work/reference.rs"
    part "$half" "$name" sample | tee "$folder/sample.in" | "$work/reference" >"$folder/sample.out"
    "$onefile" stress "$name" >/dev/null 2>&1 || true

    printf 'mod kit;\nuse kit::*;\nfn main() {\nlet g = Generator::start();\n%s\n}\n' \
        "$(part "$half" "$name" generator)" >"$work/generator.rs"
    if grep -q Drafted "$folder/generator.rs" &&
        [[ $(skeleton <"$folder/generator.rs") == "$(skeleton <"$work/generator.rs")" ]]; then
        draft=yes drafted=$((drafted + 1))
    fi
    cp "$work/generator.rs" "$work/reference.rs" "$folder"

    # These two build everything, and search for next to nothing.
    "$onefile" stress "$name" --cases 1 --checker true >/dev/null || true
    "$onefile" test "$name" --debug >/dev/null 2>&1 || true
    rm -f "$folder"/stress-*
    run_once /dev/null "$onefile" stress "$name" --seed "$(option --seed 1)"
    [[ $status != 2 ]] || cat "$work/errors" >&2
    if [[ -e $folder/stress-1.in ]]; then
        tokens=$(wc -w <"$folder/stress-1.in")
        ((tokens > fewest + 2 || microseconds > 3000000)) || found=$((found + 1))
    fi
    printf '  %-12s %7s %7s %7s %8.2f %8.2f\n' "$name" "$draft" "$tokens" "$fewest" \
        "${microseconds}e-6" "$cpu_seconds"
}

try_half() {
    local name fewest total=0
    drafted=0 found=0
    printf '\nPlanted bugs, the %s half\n  %-12s %7s %7s %7s %8s %8s\n' "$1" '' drafted tokens fewest 'wall s' 'CPU s'
    while read -r _ name fewest _ <&3; do
        try "$1" "$name" "$fewest"
        total=$((total + 1))
    done 3< <(grep '^===' "$problems/$1.txt")
    echo "  Of $total: $drafted drafts need only their bounds; $found bugs are within 2 tokens and 3 s"
}

mkdir -p "$work/planted/src/bin"
cd "$work/planted"
printf '[workspace]\n[package]\nname = "planted"\nversion = "0.1.0"\nedition = "2021"\n' >Cargo.toml
cp "$problems/library.rs" src/lib.rs
rustc --edition 2021 --crate-type lib --crate-name planted --out-dir "$work" src/lib.rs
for half in $(option --half 'tuned held-out'); do
    [[ $half == none ]] || try_half "$half"
done

# It compares nothing. Its files are new each time, since truncating one may flush it to the disk.
cat >"$work/loop.sh" <<'EOF'
seed=0
cd "$(mktemp -d loop.XXXXXX)"
while [ $((seed += 1)) -le 2000 ]; do
    "$1" $seed >$seed.in; "$2" <$seed.in >$seed.ans; "$2" <$seed.in >$seed.out
done
EOF
generator=$(type -P echo)
copy=$(type -P cat)
stressed=$(option --stressed)
one_core=()
! type -P taskset >/dev/null || one_core=(taskset -c 0)
heading "2,000 trivial cases of echo, cat and cat, on one core"
measure "bare sh loop" /dev/null "${one_core[@]}" sh "$work/loop.sh" "$generator" "$copy"
measure "onefile stress" /dev/null "${one_core[@]}" "$onefile" stress --cases 2000 \
    --generator "$generator" --command "$copy" --reference "$copy"
[[ -z $stressed ]] || measure stressed /dev/null "${one_core[@]}" "$stressed" --niter 2000 \
    --sampler "$generator" --checker "$copy" --no-progress "$copy"
