//! Platforms, sizes, and the conditions that cannot be settled.

use super::{assert_has, support, Package, MANIFEST};

/// A package whose dependency `big` comes from a registry, and uses `small`.
fn with_published(name: &str, library: &str, main: &str) -> Package {
    let manifest = |name, rest| MANIFEST.replace("app", name) + rest;
    let judges = "[dependencies]\nbig = \"0.1\"\n[package.metadata.onefile.judges]\n\
        penguin = { system = \"linux\" }\ntiny = { size-limit = 300 }\n";
    let vendored = "[source.crates-io]\nreplace-with = \"v\"\n[source.v]\ndirectory = \"vendor\"";
    let small = format!("pub fn run() {{ {} }}", "let _ = 1;".repeat(100));
    let files = [
        ("Cargo.toml", &manifest("app", judges)[..]),
        (".cargo/config.toml", vendored),
        ("src/main.rs", main),
        ("vendor/big/.cargo-checksum.json", "{\"files\":{}}"),
        (
            "vendor/big/Cargo.toml",
            &manifest("big", "[dependencies]\nsmall = \"0.1\""),
        ),
        ("vendor/big/src/lib.rs", library),
        ("vendor/small/.cargo-checksum.json", "{\"files\":{}}"),
        ("vendor/small/Cargo.toml", &manifest("small", "")),
        ("vendor/small/src/lib.rs", &small),
    ];
    Package::new(name, &files)
}

#[test]
fn code_for_other_platforms_goes() {
    let library = "
        macro_rules! either {
            (if #[cfg($test:meta)] { $($yes:item)* } else { $($no:item)* }) => {
                $(#[cfg($test)] $yes)* $(#[cfg(not($test))] $no)*
            };
        }
        either! { if #[cfg(any(kani, target_os = \"haiku\"))] { mod exotic; } else { fn usual() {} } }
        pub fn run() -> i8 {
            #[cfg(windows)] println!(\"big on Windows\");
            #[cfg(target_arch = \"avr\")] println!(\"exotic\");
            #[cfg(debug_assertions)] usual();
            0xFF
        }";
    let main = "fn main() {
        #[cfg(target_os = \"haiku\")] println!(\"own on Haiku\");
        assert_eq!(big::run(), -1);
    }";
    let package = with_published("platforms", library, main);
    let (anywhere, on_linux) = (package.bundle(&[]), package.bundle(&["--judge", "penguin"]));
    for kept in ["big on Windows", "own on Haiku", "debug_assertions"] {
        assert_has(&anywhere, kept);
    }
    assert!(!anywhere.contains("exotic") && !on_linux.contains("Haiku"));
    assert_eq!(on_linux.contains("big on Windows"), cfg!(windows));
}

#[test]
fn a_bundle_over_its_limit_names_its_heaviest_crates_and_the_way_out() {
    let package = with_published("heavy", "pub use small::run;", "fn main() { big::run() }");
    let error = package.error(&["--judge", "tiny"]);
    assert!(
        error.lines().nth(2).unwrap().ends_with("  small, for big"),
        "{error}"
    );
    assert_has(&error, "`--exclude big`");
}

#[test]
fn files_that_each_include_the_next_twice_are_refused() {
    let file = |n| {
        (
            format!("src/{n}.rs"),
            format!("include!(\"{}.rs\");", n + 1).repeat(2),
        )
    };
    let chain: Vec<(String, String)> = (0..40).map(file).collect();
    let mut files: Vec<(&str, &str)> = chain.iter().map(|(a, b)| (&a[..], &b[..])).collect();
    files.extend([("src/40.rs", ""), ("src/main.rs", "include!(\"0.rs\");")]);
    let error = Package::new("doubling", &files).error(&[]);
    assert_has(&error, ".rs:1: cannot read");
    assert_has(&error, "at most 20000 files");
}

#[test]
fn cfg_select_is_settled_even_for_a_compiler_without_it() {
    let main = "
        cfg_select! { feature = \"off\" => { mod lost; } ONLINE_JUDGE => { const A: u8 = 1; } _ => { mod a; use a::A; } }
        macro_rules! size { ($f:literal) => { cfg_select! { feature = $f => { 2 } _ => { 0 } } }; }
        fn main() {
            cfg_select! { feature = \"on\" => { let b = size!(\"on\"); } _ => { let b = 0; } }
            let c = 2 * cfg_select! { not(feature = \"on\") => 0, feature = \"on\" => 1 + 2, };
            println!(\"{A} {b} {c}\");
        }";
    let manifest = format!("{MANIFEST}[features]\ndefault = [\"on\"]\non = []\noff = []");
    let files = [
        ("Cargo.toml", &manifest[..]),
        ("src/a.rs", "pub const A: u8 = 7;"),
        ("src/main.rs", main),
    ];
    let package = Package::new("select", &files);
    assert_eq!(
        package.run(&package.bundle(&["--no-check"]), 2021),
        "7 2 6\n"
    );
}

#[test]
fn a_macro_that_may_hide_a_feature_and_cannot_be_followed_is_refused() {
    let main = "fn unused() { small::choose!(feature = \"a\"); }
        fn main() { small::choose!(size = \"a\"); }";
    let manifest = format!("{MANIFEST}[dependencies]\nsmall = {{ path = \"small\" }}");
    let files = [
        ("Cargo.toml", &manifest[..]),
        ("src/main.rs", main),
        ("small/Cargo.toml", &MANIFEST.replace("app", "small")),
        ("small/src/lib.rs", ""),
    ];
    let package = Package::new("hidden-feature", &files);
    let options = ["--no-check", "--exclude", "small"];
    package.bundle(&options);
    support::write_files(
        &package.folder,
        &[("src/main.rs", &main.replace("size", "feature"))],
    );
    assert_has(
        &package.error(&options),
        "src/main.rs:2: `choose!` cannot be followed",
    );
}

#[test]
fn a_variable_that_an_expansion_may_no_longer_see_is_refused() {
    let main = "macro_rules! declare { ($name:ident) => { let $name = 50; } }
        fn main() {
            let x = 1;
            macro_rules! sum { ($f:literal) => { x + cfg!(feature = $f) as u8 } }
            declare!(x);
            println!(\"{} {x}\", sum!(\"a\"));
        }";
    let error = Package::new("hidden-variable", &[("src/main.rs", main)]).error(&[]);
    assert_has(&error, "src/main.rs:4: this macro must be written out");
    assert_has(&error, "pass `x` to it as an argument");
}

#[test]
fn a_published_crate_is_credited_without_its_authors_addresses() {
    let package = with_published("credit", "pub fn run() {}", "fn main() { big::run() }");
    let authors = "license = 'MIT'\nauthors = ['Ann Lee <ann@example.com>', 'bo@example.com']";
    let manifest = MANIFEST.replace("app", "big") + authors;
    support::write_files(&package.folder, &[("vendor/big/Cargo.toml", &manifest)]);
    let bundle = package.bundle(&["--no-check"]);
    assert_has(&bundle, "// big 0.1.0, by Ann Lee\n// License: MIT\n");
    assert!(!bundle.contains("example.com"), "{bundle}");
}

/// Each call in the rules of such a macro expands for ever, if it is taken for a real one.
#[test]
#[cfg(target_os = "linux")]
fn a_recursive_macro_needs_little_memory() {
    let rule =
        |n| format!("([$($s:expr,)*] push{n} $($t:tt)*) => {{ stack!([{n}, $($s,)*] $($t)*) }};");
    let library = format!(
        "macro_rules! stack {{ ([$($s:expr,)*]) => {{ [$($s),*] }}; {} ($($t:tt)*) => {{ stack!([] $($t)*) }} }}
        pub fn app() -> [u8; 2] {{ stack!(push1 push2) }}",
        (0..100).map(rule).collect::<String>()
    );
    let main = "use app::app; fn main() { app(); }";
    let package = Package::new(
        "muncher",
        &[("src/lib.rs", &library), ("src/main.rs", main)],
    );
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -d 600000 && exec \"$0\" bundle --no-check"]);
    limited
        .arg(env!("CARGO_BIN_EXE_onefile"))
        .current_dir(&package.folder);
    assert_has(
        &super::stdout(&super::succeed(&mut limited)),
        "stack!(push1 push2)",
    );
}

#[test]
fn a_lint_that_stops_cargo_stops_the_bundle() {
    let package = Package::new("lint", &[("src/main.rs", "fn main() { let _: u8 = 256; }")]);
    assert_has(&package.error(&[]), "literal out of range");
}
