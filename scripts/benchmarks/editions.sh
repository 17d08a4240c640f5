#!/usr/bin/env bash
# From an edit to its verdict, beside `cargo run --release`, for a solution that uses only std: in
# the judge's edition, and in another. Every edit adds a line to `main`.

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

build --bin onefile
onefile=$release/onefile
unset CARGO_TARGET_DIR

mkdir -p "$work/crate/src/bin" "$work/crate/judge/a"
cd "$work/crate"
echo '3 1 2 2' >judge/a/sample.in
echo 2 >judge/a/sample.out
cat >template.rs <<'END'
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Read, Write};

fn main() {
    let mut text = String::new();
    io::stdin().lock().read_to_string(&mut text).unwrap();
    let numbers: Vec<u64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut counts = BTreeMap::new();
    for &number in &numbers[1..] {
        *counts.entry(number).or_insert(0) += 1;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some((number, _)) = counts.iter().max_by_key(|entry| entry.1) {
        writeln!(out, "{number}").unwrap();
    } else {
        writeln!(out, "none").unwrap();
    }
}
END

# edit.sh COMMAND...: no two versions of the source are alike, so nothing is found built.
cat >"$work/edit.sh" <<'END'
awk -v mark=$$ '/let mut counts/ { print "    assert!(numbers[0] != 3 + " mark ");" } 1' template.rs >src/bin/a.rs
exec "$@"
END

# after_edit LABEL COMMAND...: the first run does not count.
after_edit() {
    local label=$1
    shift
    run_once judge/a/sample.in sh "$work/edit.sh" "$@"
    measure "$label" judge/a/sample.in sh "$work/edit.sh" "$@"
}

for edition in 2021 2024; do
    printf '[package]\nname = "solutions"\nversion = "0.1.0"\nedition = "%s"\n' "$edition" >Cargo.toml
    heading "Edit to verdict, for a crate of edition $edition"
    after_edit "cargo run --release" cargo run --quiet --release --bin a
    for judge in codeforces codeforces-2024; do
        after_edit "test, for $judge" "$onefile" test a --judge "$judge"
    done
done
