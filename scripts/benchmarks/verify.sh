#!/usr/bin/env bash
# `onefile verify` on a copy of a library: a first run, a second, and one after an edit. The cases
# are made beforehand, in the checkout.
# --library FOLDER   a workspace with verification comments, such as naoya675/library-rs
# --problems FOLDER  a checkout of yosupo06/library-checker-problems
# --names 'A B'      only these programs or problems
# --edit COMMAND     a shell command that plants a bug, run in the copy

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

library=$(option --library)
problems=$(option --problems)
edit=$(option --edit)
read -r -a names <<<"$(option --names)"
[[ -n $library ]] || exit 0
[[ -n $problems ]] || fail "--library needs --problems"
build --bin onefile
verify=("$(realpath "$release/onefile")" verify --problems "$(realpath "$problems")" --jobs 2 "${names[@]}")

export CARGO_TARGET_DIR=$work/target CARGO_NET_OFFLINE=true
cp -R "$library" "$work/library"
cd "$work/library"
run_once /dev/null "${verify[@]}"
[[ $status != 2 ]] || fail "$(cat "$work/errors")"
rm -rf "$CARGO_TARGET_DIR"

# round LABEL: one timed run, with its failures and its tally.
round() {
    runs=1 measure "$1" /dev/null "${verify[@]}"
    sed -E '1d; /^(AC|-) /d; s/^/      /' "$work/output"
}

heading "Verifying $(basename "$library"), two jobs"
round "first run"
round "second run"
if [[ -n $edit ]]; then
    sh -c "$edit"
    round "after the edit"
fi
