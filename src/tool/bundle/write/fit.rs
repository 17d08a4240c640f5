//! Chooses the most readable text that the judge's size limit allows.
//!
//! Each step is taken only if those before it fall short: margins are trimmed, the libraries are
//! pruned exactly, and then they lose their comments and their layout. Some judges forbid code that
//! is hard to read, so the binary's own code is minified only if the user asks for that.

use super::compact::Layout;
use super::style::Style;
use super::weights;
use crate::bundle::load::request::Request;
use crate::bundle::load::Absence;
use crate::bundle::prune::exact::{prune_exactly, Exact, Fit, Obstacle, Reached};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::{keep, Body, Tokens};
use crate::cli::program::Failure;
use crate::project::judges::SizeLimit;
use crate::project::Language;

const LOSSLESS: [Layout; 2] = [Layout::AsWritten, Layout::Tabs];
const READABLE: [Layout; 3] = [Layout::Uncommented, Layout::Unindented, Layout::Unspaced];

const STUB_NOTE: &str =
    "// A function whose body is `unreachable!()` must be declared, but is never called.\n\n";

/// A bundle has room if it can grow by one part in this many. A larger one would soon have to be
/// pruned afresh, in the middle of a contest.
const ROOM: usize = 10;

const PRUNED: &str = "it keeps only what the compiler uses, and ";

#[derive(Default)]
pub struct Fitted {
    /// What the text spells.
    pub code: Body,
    pub text: String,
    /// What the limit has cost.
    pub note: Option<String>,
    /// `None` unless the limit called for exact pruning.
    pub evidence: Option<Evidence>,
}

/// What an exact pruning was proved against.
#[derive(Clone)]
pub struct Evidence {
    /// The code that came in.
    pub before: Body,
    pub reached: Reached,
}

struct Fitter<'a> {
    style: &'a Style<'a>,
    compiler: &'a Compiler,
    limit: SizeLimit,
}

/// For a request for C, it gives the Rust that is compiled, to which no limit applies.
pub fn fit(
    code: &Body,
    request: &Request,
    style: &Style,
    compiler: &Compiler,
) -> Result<Fitted, Error> {
    let whole = |text| Fitted {
        code: code.clone(),
        text,
        ..Fitted::default()
    };
    if request.language() == Language::C {
        if let Some(name) = compiler.absent_names(Absence::Provided).first() {
            let cause =
                format!("C output needs every crate in the bundle, but `{name}` is excluded");
            return Err(Failure::new(cause).into());
        }
        return Ok(whole(plain(code, true).text));
    }
    let usual = whole(style.usual(code, &compiler.dependencies)?);
    match Fitter::new(style, compiler) {
        Some(fitter) if !fitter.admits_pasted(&usual.text) => fitter.shrink(usual),
        _ => Ok(usual),
    }
}

/// The same for code that is pruned exactly already, unless it is too large.
pub fn fit_pruned(code: &Body, style: &Style, compiler: &Compiler) -> Option<Fitted> {
    Fitter::new(style, compiler)?.lay_out(&with_stub_note(code), PRUNED)
}

impl<'a> Fitter<'a> {
    fn new(style: &'a Style, compiler: &'a Compiler) -> Option<Self> {
        let limit = compiler.judge.size_limit?;
        Some(Fitter {
            style,
            compiler,
            limit,
        })
    }

    fn shrink(&self, usual: Fitted) -> Result<Fitted, Error> {
        // Most bundles that come here are far too large for margins to matter.
        let unspaced = String::from_iter(usual.text.split_whitespace());
        let may_suffice = !self.style.minifies() && self.limit.admits(&unspaced);
        match may_suffice.then(|| self.choose(&usual.code, &LOSSLESS)) {
            Some(Some(chosen))
                if self.admits_pasted(&chosen.1) || !self.limit.admits(&usual.text) =>
            {
                return Ok(self.fitted(&usual.code, chosen, ""))
            }
            _ if self.limit.admits(&usual.text) => return Ok(usual),
            _ => {}
        }
        let fit = |code: &Body| match self.text(&with_stub_note(code), self.smallest()) {
            text if !self.limit.admits(&text) => Fit::TooLarge,
            text if self.admits_pasted(&[&text[..], &" ".repeat(text.len() / ROOM)].concat()) => {
                Fit::Roomy
            }
            _ => Fit::Tight,
        };
        match prune_exactly(&usual.code, self.compiler, &fit) {
            Ok(Exact { code, reached }) => {
                let code = with_stub_note(&code);
                let fitted = self.lay_out(&code, PRUNED);
                let fitted = fitted.ok_or_else(|| Error::Rejected(self.refusal(&code)))?;
                let before = usual.code;
                let evidence = reached.map(|reached| Evidence { before, reached });
                Ok(Fitted { evidence, ..fitted })
            }
            Err(Obstacle::Unproved(why)) => match self.lay_out(&usual.code, "") {
                Some(fitted) => Ok(fitted),
                None => {
                    // An error in the code comes before its size.
                    self.compiler.compile(&usual.text, &usual.code, None)?;
                    let refusal = self.refusal(&usual.code);
                    Err(Error::Rejected(format!(
                        "{refusal}\nIt could not be pruned exactly, since {why}"
                    )))
                }
            },
            Err(Obstacle::Failure(failure)) => Err(failure.into()),
        }
    }

    /// The last layout that the user's choice and the judge's rules allow.
    fn smallest(&self) -> Layout {
        match (
            self.style.minifies(),
            self.compiler.judge.forbids_obfuscation,
        ) {
            (true, _) => Layout::AllMinified,
            (false, true) => Layout::Unspaced,
            (false, false) => Layout::Minified,
        }
    }

    fn lay_out(&self, code: &Body, pruning: &str) -> Option<Fitted> {
        let readable = [&LOSSLESS[..], &READABLE].concat();
        let readable = (!self.style.minifies()).then(|| self.choose(code, &readable));
        let chosen = (readable.flatten()).or_else(|| self.choose(code, &[self.smallest()]))?;
        Some(self.fitted(code, chosen, pruning))
    }

    /// `pruning` is what the note says of that.
    fn fitted(&self, code: &Body, (layout, text): (Layout, String), pruning: &str) -> Fitted {
        let (judge, limit) = (&self.compiler.judge.name, self.limit);
        let (size, cost) = (limit.measure(&text), layout.description());
        Fitted {
            code: code.clone(),
            text,
            note: Some(format!(
                "the bundle was cut to {size}, since {judge} takes {limit}: {pruning}{cost}"
            )),
            evidence: None,
        }
    }

    /// The first layout that fits even when it is pasted, or else the first that fits as a file.
    fn choose(&self, code: &Body, layouts: &[Layout]) -> Option<(Layout, String)> {
        let mut tight = None;
        for &layout in layouts {
            let text = self.text(code, layout);
            if self.admits_pasted(&text) {
                return Some((layout, text));
            }
            tight = tight.or(self.limit.admits(&text).then_some((layout, text)));
        }
        tight
    }

    fn refusal(&self, code: &Body) -> String {
        let smallest = self.smallest();
        let Compiler {
            judge,
            dependencies,
            ..
        } = self.compiler;
        let causes = weights::explain(&smallest.applied(code, dependencies), dependencies, judge);
        let last_resort = match judge.forbids_obfuscation {
            _ if !self.limit.admits(&self.text(code, Layout::AllMinified)) => String::new(),
            true => format!(
                "\nIt would fit if minified, but {} forbids obfuscated code.",
                judge.name
            ),
            false => "\nIt fits with `--minify`, which minifies your own code too.".to_owned(),
        };
        let (size, limit) = (self.limit.measure(&self.text(code, smallest)), self.limit);
        let form = match smallest {
            Layout::AllMinified => "even minified",
            Layout::Minified => "with its libraries minified",
            _ => "without minifying",
        };
        format!(
            "{form}, the bundle has {size}, and {} takes {limit}\n{causes}{last_resort}",
            judge.name
        )
    }

    fn text(&self, code: &Body, layout: Layout) -> String {
        self.style.text(code, layout, &self.compiler.dependencies)
    }

    /// A browser sends a carriage return with each line.
    fn admits_pasted(&self, text: &str) -> bool {
        self.limit.admits(&text.replace('\n', "\r\n"))
    }
}

/// Tells the reader of exactly pruned code that its stubs are no bugs.
fn with_stub_note(code: &Body) -> Body {
    let mut code = code.clone();
    if code.tokens.mentions("unreachable") {
        let start = match code.head {
            "" => &mut code.tokens[0].lead,
            _ => &mut code.head,
        };
        *start = keep([STUB_NOTE, start.trim_start()].concat());
    }
    code
}
