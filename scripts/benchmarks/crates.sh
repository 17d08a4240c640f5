#!/usr/bin/env bash
# Whether AtCoder's crates behave the same in a bundle, for editions 2021 and 2024. The programs
# are each crate's own examples and integration tests, and the right output is Cargo's.
# --crates FOLDER  what `cargo vendor --versioned-dirs` wrote for any of them
# --programs N     at most so many for each crate (default 3)
# --only CRATE     just that one

# shellcheck source=scripts/benchmarks/lib.sh
source "$(dirname "$0")/lib.sh"

crates=$(option --crates)
programs=$(option --programs 3)
only=$(option --only)
[[ $programs =~ ^[1-9][0-9]*$ ]] || fail "--programs needs a whole number above 0"
[[ -n $crates ]] || exit 0
crates=$(cd "$crates" && pwd)
build --bin onefile
onefile=$release/onefile
export CARGO_TARGET_DIR=$work/target CARGO_NET_OFFLINE=true CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
mkdir "$work/.cargo"
printf '[source]\ncrates-io.replace-with = "folder"\nfolder.directory = "%s"\n' "$crates" >"$work/.cargo/config.toml"

# The name, version and features of each of AtCoder's crates that the folder has.
present() {
    local name version features
    while read -r name version features; do
        [[ ! -d $crates/$name-$version ]] || echo "$name $version $features"
    done <"$root/src/tool/project/judges/atcoder-crates.txt"
}

# Gives a file of tests a `main` that runs those at its top and in its top modules. Fails if none.
add_main() {
    awk '
        /^ *#\[cfg\(test\)\]/ || /^ *#\[should_panic.*\]$/ { next }
        /^(pub )?mod [a-z_0-9]+ \{/ { module = $(NF - 1) "::"; guard = conditions }
        /^}/ { module = guard = "" }
        /^ *#\[cfg\(.*\]$/ { conditions = conditions $0 }
        /^ *#\[ignore/ { is_test = 0 }
        $0 == (module ? "    " : "") "#[test]" { is_test = 1; next }
        is_test && /^ *(pub )?fn / {
            name = $0; sub(/^.*fn /, "", name); sub(/\(.*/, "", name); sub(/(pub )?fn /, "pub fn ")
            calls = calls guard conditions " run(\"" name "\", || drop(" module name "()));\n"
            is_test = 0
        }
        !/^ *#/ { conditions = "" }
        { print }
        END {
            print "fn main() {\n fn run(name: &str, test: fn()) {"
            print "  println!(\"{} {}\", name, ::std::panic::catch_unwind(test).is_ok());\n }\n" calls "}"
            exit !calls
        }' "$1"
}

# write_manifest NAME EDITION FILE: the program may use its own crate and any other that it names.
write_manifest() {
    local name version features
    printf '[package]\nname = "program"\nversion = "0.1.0"\nedition = "%s"\n' "$2"
    printf 'autotests = false\nautoexamples = false\n[[bin]]\nname = "program"\npath = "%s"\n' "$3"
    printf '[package.metadata.onefile.judges]\n'
    printf '%s = { edition = %s, flags = [] }\n' 2021 2021 2024 2024
    printf '[dependencies]\n'
    while read -r name version features; do
        [[ $name == "$1" ]] || grep -qE "\b${name//-/_}(::|;| as )" "$3" || continue
        [[ $features == derive ]] && features='"derive"' || features=
        echo "$name = { version = \"=$version\", features = [$features] }"
    done <"$work/present"
}

run() {
    timeout 60 "$1" </dev/null 2>/dev/null
}

# Prints `same`, or what went wrong. Without the check, no unused code can be put back.
try_bundle() {
    if ! "$onefile" bundle --judge "$1" --no-check -o bundle.rs 2>said; then
        echo refused
    elif ! rustc --edition "$1" --cap-lints allow bundle.rs 2>/dev/null; then
        "$onefile" bundle --judge "$1" >/dev/null 2>said && echo put-back || echo refused
    elif ! run ./bundle | cmp -s - expected; then
        echo different
    else
        echo same
    fi
}

# A program counts if Cargo builds it, and it succeeds twice with the same output.
try_crate() {
    local name=$1 folder=$crates/$1-$2 count=0 edition file verdict row
    edition=$(sed -n 's/^edition = "\(.*\)"/\1/p' "$folder/Cargo.toml" | head -n 1)
    cp -R "$folder" "$work/$name"
    cd "$work/$name"
    rm -rf Cargo.lock build.rs src/lib.rs src/main.rs benches
    for file in tests/*.rs examples/*.rs; do
        [[ -f $file && $count -lt $programs ]] || continue
        grep -q '^fn main' "$file" || add_main "$folder/$file" >"$file" || continue
        write_manifest "$name" "${edition:-2015}" "$file" >Cargo.toml
        cargo build --quiet 2>/dev/null || continue
        run "$work/target/debug/program" >expected || continue
        run "$work/target/debug/program" | cmp -s - expected || continue
        count=$((count + 1)) row=
        for target in 2021 2024; do
            verdict=$(try_bundle "$target")
            echo "$target $verdict $name" >>"$work/verdicts"
            row+=$(printf ' %-10s' "$verdict")
            [[ $verdict == same ]] || head -n 3 said | sed 's/^/      /' >>details
        done
        printf '  %-52s%s\n' "$name $file" "$row"
        [[ ! -f details ]] || { cat details; rm details; }
    done
}

present >"$work/present"
printf '\nReal crates under their own tests and examples\n  %-52s %-10s %s\n' '' 2021 2024
while read -r name version _; do
    [[ -n $only && $name != "$only" ]] || try_crate "$name" "$version"
done <"$work/present"
[[ -f $work/verdicts ]] || fail "Cargo builds no program of the crates in $crates"
for target in 2021 2024; do
    awk -v edition="$target" '$1 == edition { all++; count[$2]++; crates += !seen[$3]++ } END {
        printf "  edition %s: %d of %d programs from %d crates behave the same;", edition, count["same"], all, crates
        printf " unused code is put back for %d\n", count["put-back"]
    }' "$work/verdicts"
done
