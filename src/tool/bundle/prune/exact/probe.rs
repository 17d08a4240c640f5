//! Compiles code to LLVM IR, as one configuration sees it.

use std::collections::HashSet;
use std::{fs, slice};

use super::configuration::{settle, Configuration};
use crate::bundle::macros::CallGraph;
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::diagnostics::{is_error, offset_in_bundle};
use crate::bundle::rustc::stand_ins::StandIns;
use crate::bundle::syntax::attribute;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::item::{items, ItemKind};
use crate::bundle::syntax::lexer::snippet;
use crate::bundle::syntax::print::{plain, Listing};
use crate::bundle::syntax::token::{keep, visit_lists, Body, Origin, Token, Tokens};
use crate::cli::json::Json;
use crate::cli::program::Failure;
use crate::project::rustc::Scratch;
use crate::project::version::Version;

/// Nothing is inlined or merged, and a lint stops nothing.
const FLAGS: &str = "-Copt-level=0 -Cno-prepopulate-passes -Ccodegen-units=1 -Clto=off \
    -Cdebug-assertions=off --cap-lints=allow";

/// The Rust from which symbols can spell whole paths, with their types.
const WHOLE_PATHS_SINCE: Version = Version::new(1, 59);

/// These take the place of some standard macros. A debug assertion gets a condition that the
/// compiler does not see through, so that the bundle serves with and without debug assertions. The
/// others would put the layout of the code into the program.
const MACROS: [(&str, &str); 6] = [
    (
        "debug_assert",
        "($($x:tt)*) => { if 1u8.count_ones() == 1 { probe_assert!($($x)*) } }",
    ),
    (
        "debug_assert_eq",
        "($($x:tt)*) => { if 1u8.count_ones() == 1 { assert_eq!($($x)*) } }",
    ),
    (
        "debug_assert_ne",
        "($($x:tt)*) => { if 1u8.count_ones() == 1 { assert_ne!($($x)*) } }",
    ),
    (
        "assert",
        "($x:expr $(,)?) => { assert!($x, \"\") }; ($($x:tt)*) => { assert!($($x)*) }",
    ),
    ("line", "() => { 0u32 }"),
    ("column", "() => { 0u32 }"),
];

pub struct Probe {
    pub listing: Listing,
}

/// Why a probe does not compile.
pub struct Errors {
    pub diagnostics: Vec<Json>,
    pub listing: Listing,
}

impl Errors {
    /// The lines that they point at.
    pub fn origins(&self) -> HashSet<Origin> {
        let spans = self.diagnostics.iter().flat_map(|it| it["spans"].items());
        let spans = spans.filter(|span| span["is_primary"].as_bool() == Some(true));
        spans
            .filter_map(offset_in_bundle)
            .map(|at| self.listing.origin(at))
            .collect()
    }
}

impl Probe {
    pub fn new(code: &Body, configuration: &Configuration) -> Probe {
        let mut code = code.clone();
        settle(&mut code.tokens, slice::from_ref(configuration));
        code.tokens = without_lines(&code.tokens, &configuration.foreign);
        let defined = CallGraph::new([&code.tokens[..]]).defined_with(|_| true);
        let is_replaced = |name| MACROS.iter().any(|it| it.0 == name) && !defined.contains(&name);
        visit_lists(&mut code.tokens, &mut |list| {
            for index in 0..list.len() {
                if list.is_call(index) && list.before(index) != "::" && is_replaced(list.at(index))
                {
                    list[index].text = keep(format!("probe_{}", list.at(index)));
                } else if attribute::opens(list, index)
                    && is_among(list.inner_at(index).at(0), "link inline")
                {
                    // Nothing is linked or inlined, and the ways to link differ between systems.
                    list[index] = snippet("[allow()]", Origin::default()).remove(0);
                }
            }
        });
        let macros =
            MACROS.map(|(name, rules)| format!("\nmacro_rules! probe_{name} {{ {rules} }}"));
        let start = attribute::skip_inner(&code.tokens);
        code.tokens
            .splice(start..start, snippet(macros.concat(), Origin::default()));
        let listing = plain(&code, false);
        Probe { listing }
    }

    pub fn each(code: &Body, configurations: &[Configuration]) -> Vec<Probe> {
        configurations
            .iter()
            .map(|it| Probe::new(code, it))
            .collect()
    }

    /// The IR, with debug info if it `has_lines`.
    pub fn compile(
        &self,
        compiler: &Compiler,
        has_lines: bool,
    ) -> Result<Result<String, Errors>, Failure> {
        let lines = format!("-Cdebuginfo={}", u8::from(has_lines));
        let output = self.output(compiler, &["--emit=llvm-ir", &lines])?;
        Ok(output.map(|ir| String::from_utf8_lossy(&ir).into_owned()))
    }

    /// The file that the compiler writes with these further arguments.
    pub fn output(
        &self,
        compiler: &Compiler,
        more: &[&str],
    ) -> Result<Result<Vec<u8>, Errors>, Failure> {
        let StandIns { rustc, arguments } = compiler.stand_ins(true)?;
        let mut arguments = [&compiler.arguments()[..], arguments].concat();
        arguments.retain(|argument| argument != "-O");
        let mangling =
            (rustc.version >= WHOLE_PATHS_SINCE).then_some("-Csymbol-mangling-version=v0");
        let flags = FLAGS.split_whitespace().chain(mangling);
        arguments.extend(flags.chain(more.iter().copied()).map(String::from));
        let folder = Scratch::new()?;
        let path = folder.path.join("output");
        let outcome = match more.iter().any(|it| it.starts_with("-Z")) {
            true => rustc.compile_unstable(&self.listing.text, &arguments, &path),
            false => rustc.compile(&self.listing.text, &arguments, Some(&path)),
        }?;
        if !outcome.succeeded {
            let diagnostics = Vec::from_iter(outcome.diagnostics.into_iter().filter(is_error));
            let listing = self.listing.clone();
            return Ok(Err(Errors {
                diagnostics,
                listing,
            }));
        }
        let output = fs::read(&path).map_err(|error| Failure::file("read", &path, error))?;
        Ok(Ok(output))
    }
}

/// Whether any of `tokens`, at any depth, is from one of these lines.
pub fn touches(tokens: &[Token], lines: &HashSet<Origin>) -> bool {
    let is_touched = |token: &Token| lines.contains(&token.origin) || touches(token.inner(), lines);
    !lines.is_empty() && tokens.iter().any(is_touched)
}

/// Empties the functions and leaves out the imports that have any of these lines.
fn without_lines(tokens: &[Token], lines: &HashSet<Origin>) -> Vec<Token> {
    let mut out = Vec::new();
    for item in items(tokens) {
        let (mut tokens, last) = (item.tokens.to_vec(), item.header().len());
        let body = match item.kind {
            _ if !touches(item.tokens, lines) => None,
            ItemKind::Use => continue,
            ItemKind::Function => Some(snippet("loop {}", Origin::default())),
            ItemKind::Module | ItemKind::Impl | ItemKind::Trait => {
                Some(without_lines(item.body(), lines))
            }
            _ => None,
        };
        if let Some((new, old)) = body.zip(tokens[last].body.as_mut()) {
            old.tokens = new;
        }
        out.append(&mut tokens);
    }
    out
}
