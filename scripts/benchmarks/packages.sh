#!/usr/bin/env bash
# How many submissions of real problem packages get the verdict that their folder or tag says,
# with no option. Those in C, C++, Python 3 and Rust are run.
#   --packages DIR  A folder with Kattis or unpacked Polygon packages anywhere below it,
#                   whose cases have been generated

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

packages=$(option --packages)
[[ -n $packages ]] || exit 0
build --bin onefile
export XDG_CACHE_HOME=$work/cache

has_cases() {
    [[ -f $1/problem.xml || -n $(find "$1/data" -name '*.in' -print -quit 2>/dev/null) ]]
}

# Prints a label and a path for each submission of the package $1.
submissions() {
    local path
    if [[ -f $1/problem.xml ]]; then
        tr -d '\r\n' <"$1/problem.xml" | grep -oE '<solution tag="[^"]*">\s*<source path="[^"]*"' |
            awk -F '"' -v package="$1" '{ print $2, package "/" $4 }'
    else
        for path in "$1"/submissions/*/*; do
            [[ ! -e $path ]] || echo "$(basename "$(dirname "$path")") $path"
        done
    fi
}

# Prints a pattern for the line of a report that confirms the label $1, if that promises a verdict.
confirmation() {
    case $1 in
        accepted | main) echo '^[0-9]+ of [0-9]+ cases? passed, in' ;;
        wrong_answer | wrong-answer | presentation-error) echo '^(WA|PE) ' ;;
        time_limit_exceeded | time-limit-exceeded) echo '^TLE ' ;;
        # Kattis has no verdicts of their own for memory and output.
        run_time_error | memory-limit-exceeded) echo '^(RE|MLE|OLE) ' ;;
        rejected) echo '^(WA|PE|TLE|RE|MLE|OLE) ' ;;
        partially_accepted) echo '^Total score ' ;;
    esac
}

# Whether the submission $3 of the package $2 confirms the label $1. It stops at the first proof.
confirms() {
    local proof
    proof=$("$release/onefile" test --command "$3" --dir "$2" 2>"$work/errors" </dev/null |
        grep -m 1 -E "$(confirmation "$1")" || true)
    [[ -n $proof ]] || return 1
    [[ $1 != partially_accepted ]] || awk '{ exit !(0 < $3 && $3 < $5) }' <<<"$proof"
}

echo
echo "Submissions of real packages"
right=0 judged=0 unbuilt=0
while read -r package; do
    has_cases "$package" || continue
    while read -r label path; do
        [[ -n $(confirmation "$label") ]] || continue
        [[ -d $path || $path =~ \.(c|cc|cpp|cxx|py|rs)$ ]] || continue
        ! grep -qs '^#!.*python2' "$path" || continue
        if confirms "$label" "$package" "$path"; then
            right=$((right + 1))
        elif grep -q "^error: cannot build .*$(basename "$path"):" "$work/errors"; then
            unbuilt=$((unbuilt + 1))
            continue
        else
            echo "  not as labelled: ${path#"$packages"/}"
        fi
        judged=$((judged + 1))
    done < <(submissions "$package")
done < <(find "$packages" -name problem.yaml -o -name problem.xml | sed 's|/[^/]*$||' | sort -u)
echo "  $right of $judged get their label's verdict; $unbuilt more do not build here"
