//! What a bundle gives up to fit its judge's limit, and what it never does.

use std::fs;

use super::{assert_has, stderr, stdout, Package, MANIFEST};

const MAIN: &str = "\
// The user's own words.
fn main() {
    let answer = app::sum();   // as written
    println!(\"{answer}\");
}

// The user's last words.
";

/// A package whose library has 2,000 bytes of comments, and 100 statements with wide margins.
fn wordy(name: &str, settings: &str) -> Package {
    let statement = "                sum   =   sum   +   1;\n";
    let library = format!(
        "// Copyright 2030 The Authors\n\n{}pub fn sum() -> u8 {{\n    let mut sum = 0;\n{}    sum\n}}\n",
        "/// Adds up some ones.\n".repeat(90),
        statement.repeat(100)
    );
    let manifest = format!(
        "{MANIFEST}[package.metadata.onefile]\n{settings}
        [package.metadata.onefile.judges]
        flat.size-limit = 6700\ntabs.size-limit = 5500\nterse.size-limit = 3000\ntight.size-limit = 2100
        small.size-limit = 1500\ntiny.size-limit = 1330\nleast.size-limit = 900
        strict = {{ size-limit = 1500, forbids-obfuscation = true }}"
    );
    let files = [
        ("Cargo.toml", &manifest[..]),
        ("src/lib.rs", &library),
        ("src/main.rs", MAIN),
    ];
    Package::new(name, &files)
}

#[test]
fn each_step_is_taken_only_if_needed_and_spares_the_binary_and_the_licence() {
    let package = wordy("steps", "");
    for (judge, note, sample) in [
        ("flat", "not indented", "\n/// Adds up"),
        ("terse", "have no comments\n", ";\n\t\t\t\tsum = sum"),
        ("small", "are minified", ";sum=sum+1;"),
    ] {
        let made = package.attempt(&["--judge", judge]).success();
        let bundle = stdout(made.get_output());
        assert_has(&stderr(made.get_output()), note);
        for part in [sample, MAIN, "// Copyright 2030"] {
            assert_has(&bundle, part);
        }
    }
    let made = package.attempt(&["--judge", "tight"]).success();
    assert_has(&stderr(made.get_output()), "no comments or indentation");
    let bundle = stdout(made.get_output());
    assert_has(&bundle, ";\nsum = sum + 1;\nsum = ");
    assert_eq!(package.run(&bundle, 2021), "100\n");
}

#[test]
fn a_refusal_gives_advice_that_works() {
    let package = wordy("advice", "");
    let error = package.error(&["--judge", "strict"]);
    assert_has(&error, "strict forbids obfuscated code");
    assert_has(&error, "without minifying, the bundle has");
    assert_has(&error, "`app` brings");
    assert!(!error.contains("--exclude") && !error.contains("--minify"));

    assert_has(&package.error(&["--judge", "tiny"]), "fits with `--minify`");
    package.bundle(&["--judge", "tiny", "--minify"]);
    assert!(!package.error(&["--judge", "least"]).contains("--minify"));
}

#[test]
fn the_user_may_choose_to_minify_all_for_any_judge() {
    let bundle = wordy("by-key", "minify = true").bundle(&["--judge", "strict", "--no-check"]);
    assert_has(&bundle, "fn main(){let answer=app::sum();");
}

#[test]
fn a_crate_that_the_program_never_reaches_adds_nothing() {
    let unreached = "pub trait Coin { fn toss() {} }
        macro_rules! coin { ($type:ty) => { impl Coin for $type {} }; }
        const _: () = { coin!(u8); };
        const _: () = { impl Coin for u16 {} };
        #[link(name = \"m\")] extern \"C\" {}
        pub fn toss() { impl Coin for u32 {} }";
    let library = "pub fn one() -> u8 { 1 }
        pub fn toss() { dice::toss() }
        pub struct Unused;
        const _: () = { impl Default for Unused { fn default() -> Self { Unused } } };";
    let manifest = format!("{MANIFEST}[dependencies]\ndice.path = \"dice\"");
    let files = [
        ("Cargo.toml", &manifest[..]),
        ("dice/Cargo.toml", &MANIFEST.replace("app", "dice")),
        ("dice/src/lib.rs", unreached),
        ("src/lib.rs", library),
        ("src/main.rs", "fn main() { app::one(); }"),
    ];
    let bundle = Package::new("unreached", &files).bundle(&[]);
    assert!(
        !bundle.contains("dice") && !bundle.contains("Unused"),
        "{bundle}"
    );
}

#[test]
#[ignore = "slow; CI runs it"]
fn exact_pruning_keeps_the_program_in_every_configuration_and_after_every_edit() {
    let padded = |_: &str, text: &str| text.replace("PADDING", &"padding ".repeat(1000));
    let package = Package::fixture("exact", "exact", padded);
    let bundle = || {
        stdout(
            package
                .attempt(&["--judge", "strict"])
                .success()
                .get_output(),
        )
    };
    let main = fs::read_to_string(package.folder.join("src/main.rs")).unwrap();
    let (first, expected) = (bundle(), package.cargo_run());
    assert_has(&first, &main);
    assert_has(&first, "\"for handles\"");
    for unused in [
        "gone",
        "Add<u64>",
        "+ Halve",
        "\"high\"",
        "SubAssign<u8>",
        "SubAssign for Ratio",
    ] {
        assert!(!first.contains(unused), "{unused} is in:\n{first}");
    }
    assert_eq!(package.run(&first, 2021), expected);
    assert_eq!(bundle(), first);

    let as_on_the_judge = (first.replace("cfg!(windows)", "true")).replace("ONLINE_JUDGE", "all()");
    let on_the_judge = expected.replace("\n70\n40\n", "\n95\n30\n");
    assert_eq!(package.run(&as_on_the_judge, 2021), on_the_judge);

    // After an edit that needs nothing new, the same items are kept, even one that it could spare.
    let main = main[..main.find("#[cfg(windows)]").unwrap()].replace("20u16", "20u8");
    let edited = |code: &str| {
        let main = main.replace("// More code goes here.", code);
        fs::write(package.folder.join("src/main.rs"), main).unwrap();
        bundle()
    };
    assert_has(&edited(""), "Add<u16>");
    // With only those items, the first call would mean `Inner::rank` and the second reach a stub.
    for (call, printed) in [("Outer(Inner).rank()", "high"), ("Inner.second()", "2")] {
        let bundle = edited(&format!("print!(\"{{}}\", {call});"));
        assert_eq!(package.run(&bundle, 2021), expected.clone() + printed);
    }
}

#[test]
fn a_crate_from_a_registry_is_tidied_and_loses_its_spare_spaces_but_keeps_its_lines() {
    let padded = |_: &str, text: &str| text.replace(" PADDING", &" + 0".repeat(100));
    let package = Package::fixture("tidy", "tidy", padded);
    let made = package.attempt(&["--judge", "strict"]).success();
    assert_has(&stderr(made.get_output()), "indentation or spare spaces");
    let bundle = stdout(made.get_output());
    let size = format!(" to {} bytes, since strict takes", bundle.len());
    assert_has(&stderr(made.get_output()), &size);
    assert_has(
        &package.error(&["--judge", "least"]),
        "largest modules are traits (",
    );
    assert_eq!(package.run(&bundle, 2021), "21 Shown 1\n");
    for kept in [
        "is never called.\n\n",
        "extern crate alloc;\n\n// The opening comment.\nfn main",
        "\n    let sum = lanes::sum(1u8, 2) + ",
        "{\nlet one = 2 - 1;\none\n}",
        "->u32{\nmust_be_eq(Key);\nlet(left,zero)",
        "\nuse self::traits::{Lane,Widen};\n",
        "\nimpl<T:?Sized+Copy>Lane for T{}\n",
        "fn narrow(self)->u8 where Self:Sized{unreachable!()}",
        "fn of(\nsum:u32\n)->Self{\nSelf(sum)\n}",
        // Windows has no such library to link.
        "#![cfg(unix)]\n#[link(",
        "{}\npub fn link(){}",
        "// Copyright 2031 Another Author\n// Terms as above.\n",
    ] {
        assert_has(&bundle, kept);
    }
    for unused in ["gone", "Gone", "twice", "Hash", "inline", "core::"] {
        assert!(!bundle.contains(unused), "{unused} is in:\n{bundle}");
    }
    assert_eq!(bundle.matches("2030 The Authors").count(), 1);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_debug_assertion_that_decides_a_type_stays() {
    let deciding = "let size = 0; debug_assert!(size == 0u8); std::mem::size_of_val(&size) as u8 +";
    let edit = |_: &str, text: &str| {
        let text = text.replace(" PADDING", &" + 0".repeat(100));
        let text = text.replace("1 + traits::", &format!("{deciding} traits::"));
        text.replace("size-limit = 1995", "size-limit = 2250")
    };
    let package = Package::fixture("tidy", "deciding", edit);
    let made = package.attempt(&["--judge", "strict"]).success();
    assert_has(&stderr(made.get_output()), "only what the compiler uses");
    let bundle = stdout(made.get_output());
    assert_eq!(package.run(&bundle, 2021), "21 Shown 1\n");
}

#[test]
#[ignore = "slow; CI runs it"]
fn modules_are_dissolved_as_a_last_resort_and_only_where_that_keeps_the_program() {
    let padded = |_: &str, text: &str| text.replace("PADDING", &"padding ".repeat(500));
    let package = Package::fixture("dissolve", "dissolve", padded);
    let bundle = |judge| stdout(package.attempt(&["--judge", judge]).success().get_output());
    assert_has(&bundle("roomy"), "mod innermost_module");

    let tight = bundle("tight");
    assert!(!tight.contains("most_module"), "{tight}");
    // The binary names the first, the second has a `value` too, and the third has a trait.
    for kept in [
        "mod named",
        "mod left_branch",
        "mod by_value",
        "2030 The Authors",
        "2031 The Others",
    ] {
        assert_has(&tight, kept);
    }
    assert_eq!(package.run(&tight, 2021), "15 1 21\n");
    assert_eq!(bundle("tight"), tight);
}

#[test]
#[ignore = "slow; CI runs it"]
fn a_refusal_tells_of_a_crate_that_is_there_twice() {
    let manifest = |name: &str, version: &str, rest: &str| {
        MANIFEST.replace("app", name).replace("0.1.0", version) + rest
    };
    let root = "[dependencies]\ntable.path = \"new\"\nindex.path = \"index\"
        [package.metadata.onefile.judges]\nleast.size-limit = 100";
    let index = "[dependencies]\ntable.path = \"../old\"";
    let files = [
        (
            "Cargo.toml",
            &(MANIFEST.to_owned() + root + "\n[workspace]\nexclude = [\"old\"]")[..],
        ),
        ("src/main.rs", "fn main() { table::get(); index::get() }"),
        ("index/Cargo.toml", &manifest("index", "1.0.0", index)),
        ("index/src/lib.rs", "pub fn get() { table::get() }"),
        ("old/Cargo.toml", &manifest("table", "1.0.0", "")),
        ("old/src/lib.rs", "pub fn get() {}"),
        ("new/Cargo.toml", &manifest("table", "2.0.0", "")),
        ("new/src/lib.rs", "pub fn get() {}"),
    ];
    let error = Package::new("twice", &files).error(&["--judge", "least"]);
    for part in ["versions of `table`", "1.0.0 for index", "2.0.0 for app"] {
        assert_has(&error, part);
    }
}

#[test]
fn an_error_in_the_code_comes_before_its_size() {
    let package = wordy("broken", "");
    let main = "fn main() { let _: () = app::sum(); }";
    fs::write(package.folder.join("src/main.rs"), main).unwrap();
    assert_has(&package.error(&["--judge", "least"]), "--> src/main.rs:1:");
}
