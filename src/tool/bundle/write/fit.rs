//! Chooses the most readable text that the judge's size limit allows.
//!
//! Each step is taken only if those before it fall short: margins are trimmed, the libraries are
//! pruned exactly, and then they lose their comments and their layout. Some judges forbid code that
//! is hard to read, so the binary's own code is minified only if the user asks for that.

use super::compact::Layout;
use super::style::Style;
use super::weights;
use crate::bundle::prune::exact::{prune_exactly, Obstacle};
use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::syntax::error::Error;
use crate::bundle::syntax::token::{keep, Body, Tokens};
use crate::project::judges::SizeLimit;

const LOSSLESS: [Layout; 2] = [Layout::AsWritten, Layout::Tabs];
const READABLE: [Layout; 3] = [Layout::Uncommented, Layout::Unindented, Layout::Unspaced];

const STUB_NOTE: &str =
    "// A function whose body is `unreachable!()` must be declared, but is never called.\n\n";

pub struct Fitted {
    /// What the text spells.
    pub code: Body,
    pub text: String,
    /// What the limit has cost.
    pub note: Option<String>,
}

struct Fitter<'a> {
    style: &'a Style<'a>,
    compiler: &'a Compiler,
    limit: SizeLimit,
}

pub fn fit(code: &Body, style: &Style, compiler: &Compiler) -> Result<Fitted, Error> {
    let text = style.usual(code, &compiler.dependencies)?;
    let (code, note) = (code.clone(), None);
    let usual = Fitted { code, text, note };
    match compiler.judge.size_limit.map(|limit| Fitter {
        style,
        compiler,
        limit,
    }) {
        Some(fitter) if !fitter.admits_pasted(&usual.text) => fitter.shrink(usual),
        _ => Ok(usual),
    }
}

impl Fitter<'_> {
    fn shrink(&self, usual: Fitted) -> Result<Fitted, Error> {
        let (minifies, before) = (self.style.minifies(), self.limit.measure(&usual.text));
        let fitted = |code: &Body, (layout, text): (Layout, String), pruning: &str| {
            let (judge, limit) = (&self.compiler.judge.name, self.limit);
            let (after, cost) = (limit.measure(&text), layout.description());
            let note = Some(format!(
                "the bundle was cut from {before} to {after}, since {judge} takes {limit}: {pruning}{cost}"
            ));
            let code = code.clone();
            Fitted { code, text, note }
        };
        let (lossless, readable) = match minifies {
            true => (Vec::new(), vec![Layout::AllMinified]),
            false => (LOSSLESS.to_vec(), [&LOSSLESS[..], &READABLE].concat()),
        };
        // Most bundles that come here are far too large for margins to matter.
        let may_suffice = self
            .limit
            .admits(&String::from_iter(usual.text.split_whitespace()));
        match may_suffice
            .then(|| self.choose(&usual.code, &lossless))
            .flatten()
        {
            Some(chosen) if self.admits_pasted(&chosen.1) || !self.limit.admits(&usual.text) => {
                return Ok(fitted(&usual.code, chosen, ""))
            }
            _ if self.limit.admits(&usual.text) => return Ok(usual),
            _ => {}
        }

        let smallest = match minifies || self.compiler.judge.forbids_obfuscation {
            true => readable[readable.len() - 1],
            false => Layout::Minified,
        };
        let fits = |code: &Body| {
            self.limit
                .admits(&self.text(&with_stub_note(code), smallest))
        };
        let (code, pruning, obstacle) = match prune_exactly(&usual.code, self.compiler, fits) {
            Ok(pruned) => (
                with_stub_note(&pruned),
                "it keeps only what the compiler uses, and ",
                None,
            ),
            Err(Obstacle::Unproved(why)) => (usual.code, "", Some(why)),
            Err(Obstacle::Failure(failure)) => return Err(failure.into()),
        };
        if let Some(chosen) = self
            .choose(&code, &readable)
            .or_else(|| self.choose(&code, &[smallest]))
        {
            return Ok(fitted(&code, chosen, pruning));
        }
        let mut refusal = self.refusal(&code, smallest);
        if let Some(why) = obstacle {
            // An error in the code comes before its size.
            self.compiler.compile(&usual.text, &code, None)?;
            refusal += &format!("\nIt could not be pruned exactly, since {why}");
        }
        Err(Error::Rejected(refusal))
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

    fn refusal(&self, code: &Body, smallest: Layout) -> String {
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
