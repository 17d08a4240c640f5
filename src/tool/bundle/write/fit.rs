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
use crate::bundle::syntax::token::Body;
use crate::project::judges::SizeLimit;

const LOSSLESS: [Layout; 2] = [Layout::AsWritten, Layout::Tabs];
const READABLE: [Layout; 3] = [Layout::Uncommented, Layout::Unindented, Layout::Unspaced];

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
        let (minifies, over) = (self.style.minifies(), self.excess(&usual.text));
        let fitted = |code: &Body, (layout, text): (Layout, String), pruning: &str| Fitted {
            code: code.clone(),
            text,
            note: Some(format!("{over}, so {pruning}{}", layout.description())),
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
        let fits = |code: &Body| self.limit.admits(&self.text(code, smallest));
        let (code, pruning, obstacle) = match prune_exactly(&usual.code, self.compiler, fits) {
            Ok(pruned) => (pruned, "it keeps only what the compiler uses, and ", None),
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
        let excess = self.excess(&self.text(code, smallest));
        format!("at its smallest, {excess}\n{causes}{last_resort}")
    }

    fn text(&self, code: &Body, layout: Layout) -> String {
        self.style.text(code, layout, &self.compiler.dependencies)
    }

    /// A browser sends a carriage return with each line.
    fn admits_pasted(&self, text: &str) -> bool {
        self.limit.admits(&text.replace('\n', "\r\n"))
    }

    fn excess(&self, text: &str) -> String {
        let (judge, limit) = (&self.compiler.judge.name, self.limit);
        let size = match limit.admits(text) {
            true => format!("{} with CRLF", limit.measure(&text.replace('\n', "\r\n"))),
            false => limit.measure(text).to_string(),
        };
        format!("the bundle has {size}, and {judge} takes {limit}")
    }
}
