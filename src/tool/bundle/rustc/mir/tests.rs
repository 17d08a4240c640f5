use std::fs;

use super::{first_change, split, Function, FLAGS};
use crate::project::rustc::{Rustc, Scratch};

const PRELUDE: &str = "pub struct Loud(u8);
impl Drop for Loud { fn drop(&mut self) {} }
impl Loud { fn get(&self) -> Option<u8> { None } }
fn new() -> Loud { Loud(0) }\n";

const SLOTS: &str = "let mut a = None; let mut b = None; let _local = new();";

/// The body of a function, one that does the same, and one that does not.
fn cases() -> Vec<[String; 3]> {
    let sum = "Some((*a.insert(new())).get()? + (*b.insert(new())).get()?)";
    let bodies: [[&str; 3]; 5] = [
        // Two values of one type and one maker, of which an early return has only the first.
        [
            "let _local = new(); Some(new().get()? + new().get()?)",
            &format!("{SLOTS} {sum}"),
            &format!("{} {sum}", SLOTS.replace("a = None; let mut b", "b = None; let mut a")),
        ],
        [
            "let sum = { new().get() }.or(new().get()); sum",
            "let sum = match (&mut None,) { (a,) => (*a.insert(new())).get() }.or(new().get()); sum",
            "let sum = { let value = new().get(); value }.or(new().get()); sum",
        ],
        [
            "if let Some(x) = new().get() { Some(x) } else { Loud(1).get() }",
            "match new().get() { Some(x) => Some(x), _ => Loud(1).get() }",
            "'branch: { if let Some(x) = new().get() { break 'branch Some(x); } Loud(1).get() }",
        ],
        // A closure drops its captures in the order of its fields.
        [
            "let pair = (new(), new()); let _f = move || pair.1.get().or(pair.0.get()); None",
            "let pair = (new(), new()); let _f = { let (pair_0, pair_1); pair_0 = pair.0; pair_1 = pair.1; \
             move || { let _ = &pair_0; pair_1.get().or(pair_0.get()) } }; None",
            "let pair = (new(), new()); let _f = { let (pair_0, pair_1); pair_0 = pair.0; pair_1 = pair.1; \
             move || pair_1.get().or(pair_0.get()) }; None",
        ],
        [
            "let local = new(); *out = 1; drop(local); None",
            "let local = new(); let moved = local; *out = 1; drop(moved); None",
            "let local = new(); drop(local); *out = 1; None",
        ],
    ];
    bodies.map(|each| each.map(str::to_owned)).into()
}

#[test]
fn a_rewrite_passes_only_with_the_same_calls_and_drops_in_the_same_order() {
    let (cases, folder) = (cases(), Scratch::new().unwrap());
    let functions = (cases.iter().flatten().enumerate()).map(|(number, body)| {
        format!("pub fn f{number}(out: &mut u8) -> Option<u8> {{ {body} }}\n")
    });
    let source = folder.path.join("cases.rs");
    fs::write(&source, PRELUDE.to_owned() + &String::from_iter(functions)).unwrap();
    let mut command = Rustc::of_cargo().unwrap().command();
    command.env("RUSTC_BOOTSTRAP", "1").args(FLAGS).arg(source);
    command.args([
        "--edition=2021",
        "--crate-type=lib",
        "--emit=mir=-",
        "-Awarnings",
    ]);
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );

    let mir = String::from_utf8(output.stdout).unwrap();
    let printed = split(&mir);
    let is_plain =
        |name: &str| name.contains('&') || !name.contains("Loud") && !name.contains("closure");
    // A closure's name starts with that of its function.
    let are_alike = |numbers: [usize; 2]| {
        let [before, after] = numbers.map(|number| {
            let name = format!("fn f{number}");
            let own = (printed.iter()).filter(|it| it.name().split("::").next() == Some(&name));
            Vec::from_iter(own.map(Function::parse))
        });
        let mut pairs = before.iter().zip(&after);
        pairs.all(|(old, new)| first_change([old, new], [&is_plain; 2]).is_none())
    };
    for (index, [_, right, wrong]) in cases.iter().enumerate() {
        assert!(are_alike([3 * index, 3 * index + 1]), "{right}");
        assert!(!are_alike([3 * index, 3 * index + 2]), "{wrong}");
    }
}
