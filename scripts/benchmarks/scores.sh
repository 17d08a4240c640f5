#!/usr/bin/env bash
# `onefile test` on 1,000 trivial scored cases with two jobs, `onefile scores` on 500 such runs,
# and how often the 95% interval holds the true mean in simulated runs.
# --pahcer PROGRAM  terry-u16/pahcer, to run on the same cases

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

pahcer=$(option --pahcer)
[[ -z $pahcer ]] || pahcer=$(realpath "$(type -P "$pahcer")") || fail "cannot find pahcer"
build --bin onefile
onefile=$(realpath "$release/onefile")

export XDG_CACHE_HOME=$work/cache
cd "$work"
mkdir in out
for case in {0000..0999}; do
    echo "Score = 1$case" >"in/$case.txt"
done

# The program is `cat`, and so is the scorer, which prints the program's output.
cat >pahcer_config.toml <<'END'
general.version = "0.3.1"
[problem]
problem_name = "a"
objective = "Max"
score_regex = '(?m)^\s*Score\s*=\s*(?P<score>\d+)\s*$'
[test]
start_seed = 0
end_seed = 1000
threads = 2
out_dir = "./pahcer"
compile_steps = []
[[test.test_steps]]
program = "cat"
args = []
stdin = "in/{SEED04}.txt"
stdout = "out/{SEED04}.txt"
measure_time = true
[[test.test_steps]]
program = "cat"
args = ["in/{SEED04}.txt", "out/{SEED04}.txt"]
measure_time = false
END
judge=("$onefile" test --command cat --checker cat --dir in --objective max --jobs 2)

heading "1,000 scored cases, two jobs"
measure "onefile test" /dev/null "${judge[@]}"
[[ -z $pahcer ]] || measure pahcer /dev/null "$pahcer" run

# More runs, which are the first with other scores.
store=$(echo cache/onefile/*/runs)
for run in {2..500}; do
    mkdir -p "$store/$run"
    awk -F '\t' -v OFS='\t' -v seed="$run" 'BEGIN { srand(seed) } NR > 1 { $3 += int(1000 * rand()) } 1' \
        "$store/1/scores.txt" >"$store/$run/scores.txt"
done
heading "After 500 runs of 1,000 cases"
measure "onefile scores" /dev/null "$onefile" scores --dir in
measure "onefile scores --html" /dev/null "$onefile" scores --dir in --html page.html
measure "onefile test, one case" /dev/null "${judge[@]}" --case 0000

printf '\nCoverage of the 95%% interval, in 4,000 simulated runs each\n'
cd "$root"
cargo test --quiet --bin onefile interval::tests::coverage -- --nocapture --test-threads 1 |
    grep -o '  .* cases .*%'
