#!/usr/bin/env bash
# Fitting programs that use large crates into Codeforces' limit: the first run, a run after an edit,
# the size, and whether the bundle prints what Cargo's build does.
# --sized FOLDER  holds one package a folder, each with a src/main.rs that may read "12 987654321987"

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

packages=$(option --sized)
[[ -n $packages ]] || { echo "The section on sizes needs --sized FOLDER."; exit; }
packages=$(cd "$packages" && pwd)
build --bin onefile
bundle=("$release/onefile" bundle --judge codeforces)
export CARGO_TARGET_DIR=$work/target
echo "12 987654321987" >"$work/input"

# Changes the program, and nothing that it uses of its libraries.
edit() {
    sed -i.old "s/^fn main() {/& std::hint::black_box($RANDOM);/" src/main.rs
}

cargo new --quiet --vcs none "$work/small"
for package in "$packages"/*/; do
    name=$(basename "$package")
    heading "Fitting $name"
    cd "$work/small"
    edit
    runs=1 measure "a small bundle" /dev/null "${bundle[@]}"

    cp -R "$package" "$work/sized-$name"
    chmod -R u+w "$work/sized-$name"
    cd "$work/sized-$name"
    cargo run --quiet <"$work/input" >expected
    runs=1 measure "first run" /dev/null "${bundle[@]}"
    [[ $status == 0 ]] || { head -n 1 "$work/errors"; continue; }
    cp "$work/output" main.rs
    edit
    runs=1 measure "after an edit" /dev/null "${bundle[@]}"

    rustc -O --cfg ONLINE_JUDGE --edition 2021 --cap-lints allow main.rs
    ./main <"$work/input" | cmp -s - expected || fail "the bundle of $name prints something else"
    printf '  %d bytes, and it prints what the crate does\n' "$(wc -c <main.rs)"
done
