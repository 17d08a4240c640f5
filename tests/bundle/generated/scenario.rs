//! One tree of modules in each crate, full of items that share a few names.
//!
//! Every module has a function `f` with a value of its own, so a path that goes astray still
//! compiles and prints another number. In the templates, `@` is the scenario's number, `#` a new
//! value, and a word in capitals after `%` a random choice.

use onefile::kit::Random;

use super::lifetimes::{FUNCTION, OPTIONS, RESULT, SIMPLE_VALUES, VALUES};
use super::workspace::{pick, Crate, FIXED};

const ITEMS: &[&str] = &[
    "%VIS fn g@() -> u32 { # }",
    "%VIS fn g@() -> u32 { %ATOM }",
    "#[cfg(feature = \"p\")] pub fn g@() -> u32 { # }",
    "%VIS fn %MODULE() -> u32 { # }",
    "%VIS use %PATH::*;",
    "%VIS use %PATH::*;",
    "%VIS use super::*;",
    "%VIS use %PATH;",
    "%VIS use %PATH as %MODULE;",
    "%VIS use %PATH::{self as %MODULE, g@};",
    "%VIS use %PATH::f@ as g@;",
    "use %CRATE::{s@::{f@ as g@, S@}, f@ as h@};",
    "use %CRATE::e@;",
    "use %CRATE::m@;",
    "extern crate %CRATE as %MODULE;",
    "%VIS struct %MODULE {} impl %MODULE { pub fn f@() -> u32 { # } }",
    "same! { %VIS mod %MODULE { pub fn f@() -> u32 { # } } }",
    "items! { use %PATH::*; }",
    "macro_rules! m@ { () => { %ATOM } }",
    "macro_rules! m@ { () => { # } }",
    "relay!(same, macro_rules! m@ { () => { # } });",
    "impl %OWN::S@ { %VIS fn size(&self) -> u32 { # } }",
    "items! { impl %OWN::S@ { %VIS fn size(&self) -> u32 { # } } }",
    "impl %OWN::S@ { %VIS fn alloc() -> u32 { # } }",
    "fn unused@() { relay!(on_drop, %OWN::S@, #); }",
];

const EXPORTS: &[&str] = &[
    "#[macro_export] macro_rules! e@ { () => { %EXPORTED } }",
    "#[macro_export(local_inner_macros)] macro_rules! e@ { () => { %EXPORTED } }",
    "#[macro_export] macro_rules! m@ { () => { # } }",
];

const EXPORTED: &[&str] = &[
    "$crate::f@()",
    "crate::f@()",
    "m@!()",
    "$crate::m@!()",
    "%CRATE::f@()",
    "f@()",
];

const ATOMS: &[&str] = &[
    "%CRATE::f@()",
    "%CRATE::f@()",
    "::%CRATE::f@()",
    "crate::f@()",
    "%PATH::f@()",
];

const EXPRESSIONS: &[&str] = &[
    "%ATOM",
    "%ATOM",
    "%MODULE::f@()",
    "g@()",
    "%PATH::g@()",
    "m@!()",
    "e@!()",
    "%CRATE::e@!()",
    "%CRATE::e@!()",
    "same!(%ATOM)",
    "call!(%CRATE::f@)",
    "shown!(%MODULE::f@())",
    "(500>::%CRATE::f@()) as u32",
    "{ use %PATH::*; %CRATE::f@() }",
    "{ use %PATH as %MODULE; %ATOM + m@!() }",
    "{ mod %MODULE { pub fn f@() -> u32 { # } } %ATOM }",
    "has!(\"p\") + 2 * holds!(not(feature = \"q\"))",
    "{ use %OWN::T@; %CRATE::s@::S@.size() + %OWN::S@.size() }",
    "{ use %OWN::T@; let sum = %CRATE::s@::S@.size() + %OWN::S@.size(); sum }",
    "{ use %OWN::T@; <%CRATE::s@::S@>::alloc() }",
];

const VISIBILITIES: &[&str] = &[
    "",
    "pub",
    "pub",
    "pub",
    "pub(crate)",
    "pub(super)",
    "pub(in crate)",
];

/// How many values of one line may hold others.
const MOST_NESTED: usize = 3;

pub struct Scenario<'a> {
    number: usize,
    module_names: &'a [&'a str],
    random: &'a mut Random,
    /// The crate and the path of each module so far.
    modules: Vec<(&'static str, String)>,
}

impl<'a> Scenario<'a> {
    pub fn new(number: usize, module_names: &'a [&'a str], random: &'a mut Random) -> Self {
        let modules = Vec::new();
        Scenario {
            number,
            module_names,
            random,
            modules,
        }
    }

    pub fn write(mut self, crates: &mut [Crate]) {
        for each in crates {
            self.fixed(each, "pub fn f@() -> u32 { # }");
            for _ in 0..self.random.below(3) {
                self.one_of(each, EXPORTS);
            }
            self.module(each, &format!("s{}", self.number), "", 0);
            // A crate runs its first dependency, and the binary its library too.
            let others = [each.externs.first(), each.externs.last()]
                .into_iter()
                .flatten();
            let mut calls: Vec<String> = others.map(|it| format!("::{}::run@();", it.0)).collect();
            calls.dedup();
            calls.push("s@::run();".to_owned());
            self.runner(each, "run@", &calls);
        }
    }

    /// The other kind of scenario: one function of `lifetimes`, which the binary calls. It tends to
    /// be in a crate that changes edition.
    pub fn write_function(mut self, crates: &mut [Crate], judges_edition: u16) {
        let binary = crates.len() - 1;
        let homes = [&crates[binary].externs[..], &[("", crates[binary].name)]].concat();
        let find = |(alias, name)| (alias, crates.iter().position(|it| it.name == name).unwrap());
        let drawn = [0; 3].map(|_| find(pick(self.random, &homes)));
        let moved = drawn
            .iter()
            .find(|it| crates[it.1].edition != judges_edition);
        let (alias, home) = *moved.unwrap_or(&drawn[0]);
        self.one_of(&mut crates[home], &[FUNCTION]);
        let path = if home == binary {
            "crate".to_owned()
        } else {
            format!("::{alias}")
        };
        let runner =
            format!("fn run@() {{ println!(\"{RESULT} @: {{}}\", {path}::lifetimes@()); }}");
        self.one_of(&mut crates[binary], &[&runner]);
    }

    fn module(&mut self, each: &mut Crate, name: &str, parent: &str, depth: usize) {
        let path = format!("{parent}::{name}");
        self.modules.push((each.name, path.clone()));
        let visibility = pick(
            self.random,
            &["pub", "pub", "pub", "pub(crate)", ""][..if depth == 0 { 1 } else { 5 }],
        );
        let attribute = if self.random.chance(15) {
            "#[macro_use] "
        } else {
            ""
        };
        self.fixed(
            each,
            &format!("{attribute}{visibility} mod {name} {{ pub fn f@() -> u32 {{ # }}"),
        );
        if depth == 0 {
            self.fixed(each, "pub struct S@; pub trait T@ { fn size(&self) -> u32 { # } fn alloc() -> u32 { # } } impl<T> T@ for T {}");
        }
        let (mut names, mut calls) = (self.module_names.to_vec(), Vec::new());
        self.random.shuffle(&mut names);
        for _ in 0..self.random.between(1, 4) {
            if depth < 2 && self.random.chance(35) && !names.is_empty() {
                let child = names.remove(0);
                self.module(each, child, &path, depth + 1);
                calls.extend(
                    self.random
                        .chance(80)
                        .then(|| format!("self::{child}::run();")),
                );
            } else {
                self.one_of(each, ITEMS);
            }
        }
        self.runner(each, "run", &calls);
        self.fixed(each, "}");
    }

    fn runner(&mut self, each: &mut Crate, name: &str, calls: &[String]) {
        self.fixed(each, &format!("pub fn {name}() {{"));
        for _ in 0..self.random.below(3) {
            let expression = pick(self.random, EXPRESSIONS);
            self.one_of(
                each,
                &[&format!(
                    "println!(\"{} #: {{}}\", {expression});",
                    each.name
                )],
            );
        }
        calls.iter().for_each(|call| self.one_of(each, &[call]));
        self.fixed(each, "}");
    }

    fn fixed(&mut self, each: &mut Crate, template: &str) {
        self.one_of(each, &[&format!("{template} {FIXED}")]);
    }

    fn one_of(&mut self, each: &mut Crate, templates: &[&str]) {
        let template = pick(self.random, templates);
        let line = self.fill(template, each);
        each.lines.push(line);
    }

    /// Within one line, `%MODULE` is the same name throughout.
    fn fill(&mut self, template: &str, each: &Crate) -> String {
        let mut text = template.replace("%MODULE", pick(self.random, self.module_names));
        let mut nested = 0;
        while let Some(start) = text.find('%') {
            let length = text[start + 1..].find(|it: char| !it.is_ascii_uppercase());
            let end = length.map_or(text.len(), |length| start + 1 + length);
            let choice = match &text[start + 1..end] {
                "VIS" => pick(self.random, VISIBILITIES).to_owned(),
                "ATOM" => pick(self.random, ATOMS).to_owned(),
                "EXPORTED" => pick(self.random, EXPORTED).to_owned(),
                "VALUE" => {
                    nested += 1;
                    let choices = if nested <= MOST_NESTED {
                        VALUES
                    } else {
                        &VALUES[..SIMPLE_VALUES]
                    };
                    pick(self.random, choices).to_owned()
                }
                "OPTION" => pick(self.random, OPTIONS).to_owned(),
                "HOME" => {
                    let homes = [&each.externs[..], &[("", each.name)]].concat();
                    let (alias, name) = pick(self.random, &homes);
                    // `scoped_` becomes `dd::scoped_aa`.
                    let call =
                        text[..start].rfind(|it: char| !it.is_ascii_lowercase() && it != '_');
                    text.replace_range(start..end, name);
                    if !alias.is_empty() {
                        text.insert_str(call.map_or(0, |at| at + 1), &format!("::{alias}::"));
                    }
                    continue;
                }
                "OWN" => "crate::s@".to_owned(),
                "CRATE" if each.externs.is_empty() => "crate".to_owned(),
                "CRATE" => pick(self.random, &each.externs).0.to_owned(),
                _ => self.path(each),
            };
            text.replace_range(start..end, &choice);
        }
        while let Some(at) = text.find("# ").or(text.find("#:")).or(text.find("#)")) {
            text.replace_range(at..=at, &self.random.below(1000).to_string());
        }
        text.replace('@', &self.number.to_string())
    }

    /// The path of a module in this crate or in a dependency.
    fn path(&mut self, each: &Crate) -> String {
        let reach =
            |(owner, path): &(&str, String)| match each.externs.iter().find(|it| it.1 == *owner) {
                Some((alias, _)) => Some(format!("{alias}{path}")),
                None => (*owner == each.name).then(|| format!("crate{path}")),
            };
        let paths: Vec<String> = self.modules.iter().filter_map(reach).collect();
        pick(self.random, &[&paths[..], &["self".to_owned()]].concat())
    }
}
