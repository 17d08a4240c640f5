//! The crates of one seed: their editions, features and dependencies, and what their roots hold.

use onefile::kit::Random;

use super::lifetimes;
use super::scenario::Scenario;

/// The first seeds run with every test, so they are small. Large ones cost less for each scenario.
pub fn trees(seed: u64) -> usize {
    match seed {
        0..=1 => 8,
        _ => 24,
    }
}

/// The scenarios that are one function of `lifetimes`, and so cost much less than a tree.
fn functions(seed: u64) -> usize {
    match seed {
        0..=1 => 12,
        _ => 256,
    }
}

/// Ends a line that must not be struck out.
pub const FIXED: &str = "//";

/// Each may depend on those before it. The last two are the library and the binary of one package.
const NAMES: [&str; 5] = ["aa", "bb", "cc", "app", "main"];

pub struct Crate {
    pub name: &'static str,
    pub source: String,
    pub edition: u16,
    pub features: Vec<&'static str>,
    /// What it calls each dependency, and that crate's own name.
    pub externs: Vec<(&'static str, &'static str)>,
    /// One item, statement or brace each.
    pub lines: Vec<String>,
}

pub struct Workspace {
    pub crates: Vec<Crate>,
    pub judges_edition: u16,
}

pub fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())].clone()
}

impl Workspace {
    pub fn new(seed: u64, knows_2024: bool) -> Workspace {
        let random = &mut Random::new(seed);
        let editions = &[2015, 2018, 2021, 2021, 2024, 2024][..if knows_2024 { 6 } else { 4 }];
        // Without clashes, the linker takes its short cuts.
        let module_names: &[&str] = match random.chance(75) {
            true => &["aa", "bb", "cc", "app", "dd", "core", "x"],
            false => &["x", "y", "z"],
        };
        let mut crates: Vec<Crate> = Vec::new();
        for _ in NAMES {
            let mut each = Crate::after(&crates, pick(random, editions), random);
            each.write_root(module_names, trees(seed), random);
            crates.push(each);
        }
        for number in 0..trees(seed) {
            Scenario::new(number, module_names, random).write(&mut crates);
        }
        let judges_edition = pick(random, &editions[1..]);
        let count = trees(seed) + functions(seed);
        for number in trees(seed)..count {
            Scenario::new(number, module_names, random).write_function(&mut crates, judges_edition);
        }
        let main = &mut crates[4].lines;
        main.push(format!("fn main() {{ {FIXED}"));
        main.extend((0..count).map(|number| format!("run{number}();")));
        main.push(format!("}} {FIXED}"));
        Workspace {
            crates,
            judges_edition,
        }
    }

    pub fn manifests(&self) -> Vec<(String, String)> {
        let manifest = |each: &Crate| {
            let (folder, up) = match each.name {
                "app" => (String::new(), ""),
                name => (format!("{name}/"), "../"),
            };
            let mut text = format!(
                "[package]\nname = {:?}\nversion = \"0.1.0\"\nedition = \"{}\"\n\
                 [features]\ndefault = {:?}\np = []\nq = []\n[dependencies]\n",
                each.name, each.edition, each.features
            );
            for (alias, name) in &each.externs {
                text += &format!("{alias} = {{ package = {name:?}, path = \"{up}{name}\" }}\n");
            }
            if each.name == "app" {
                let edition = self.judges_edition;
                text += &format!(
                    "[workspace]\n[profile.dev]\ndebug = false\nincremental = false\n\
                     [package.metadata.onefile.judges.any]\nedition = {edition}\n"
                );
            }
            (folder + "Cargo.toml", text)
        };
        self.crates[..4].iter().map(manifest).collect()
    }
}

impl Crate {
    fn after(earlier: &[Crate], edition: u16, random: &mut Random) -> Crate {
        let name = NAMES[earlier.len()];
        let mut each = Crate {
            name,
            source: format!("{name}/src/lib.rs"),
            edition,
            features: ["p", "q"]
                .into_iter()
                .filter(|_| random.chance(50))
                .collect(),
            externs: Vec::new(),
            lines: Vec::new(),
        };
        if let [.., library] = earlier.get(3..).unwrap_or_default() {
            (each.edition, each.features) = (library.edition, library.features.clone());
            each.externs = [&library.externs[..], &[("app", "app")]].concat();
            each.source = "src/main.rs".to_owned();
            return each;
        } else if name == "app" {
            each.source = "src/lib.rs".to_owned();
        }
        let renamed = random.below(3 * NAMES.len());
        for (index, other) in earlier.iter().enumerate().filter(|_| random.chance(85)) {
            each.externs
                .push((if index == renamed { "dd" } else { other.name }, other.name));
        }
        each
    }

    /// What all scenarios share.
    fn write_root(&mut self, module_names: &[&str], scenarios: usize, random: &mut Random) {
        for (alias, _) in &self.externs {
            match random.below(4) {
                0 => self
                    .lines
                    .push(format!("#[macro_use] extern crate {alias};")),
                _ if self.edition == 2015 => self.lines.push(format!("extern crate {alias};")),
                1 => self.lines.push(format!("pub use {alias}::*;")),
                _ => {}
            }
        }
        let macros = [
            "same { ($($t:tt)*) => { $($t)* } }",
            "items { ($($i:item)*) => { $($i)* } }",
            "has { ($f:literal) => { cfg!(feature = $f) as u32 } }",
            "holds { ($m:meta) => { cfg!($m) as u32 } }",
            "call { ($home:ident :: $f:ident) => { $home::$f() } }",
            "shown { ($e:expr) => { stringify!($e).len() as u32 + $e } }",
            "on_drop { ($t:ty, $n:expr) => { impl Drop for $t { fn drop(&mut self) { println!(\"{}\", $n) } } } }",
            "relay { ($m:ident, $($t:tt)*) => { $m! { $($t)* } } }",
        ];
        self.lines
            .extend(macros.map(|rules| format!("macro_rules! {rules} {FIXED}")));
        let exported = lifetimes::MACROS.iter().map(|rules| {
            let rules = rules.replacen(' ', &format!("_{} ", self.name), 1);
            format!("#[macro_export] macro_rules! {rules}")
        });
        let items = lifetimes::ROOT
            .iter()
            .map(|it| it.to_string())
            .chain(exported);
        self.lines
            .extend(items.map(|item| format!("{item} {FIXED}")));
        if random.chance(30) {
            let functions = (0..scenarios)
                .map(|n| format!("pub fn f{n}() -> u32 {{ {} }}", random.below(1000)));
            let functions: String = functions.collect();
            self.lines.push(format!(
                "pub mod {} {{ {functions} }}",
                pick(random, module_names)
            ));
        }
    }
}
