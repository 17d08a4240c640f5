//! Reads an error of the compiler for what it misses.

use std::collections::HashSet;

use crate::bundle::prune::exact::bounds::Bound;
use crate::bundle::prune::exact::shape::Shape;
use crate::bundle::rustc::diagnostics::offset_in_bundle;
use crate::bundle::syntax::is_among;
use crate::bundle::syntax::lexer::{is_word_character, lex, measure};
use crate::bundle::syntax::print::Listing;
use crate::bundle::syntax::token::{keep, Name};
use crate::cli::json::Json;
use crate::project::package::string;

/// An error about an operator may point at it without naming its trait.
const OPERATORS: &str = "+ Add - Sub - Neg * Mul * Deref / Div % Rem ^ BitXor & BitAnd | BitOr \
    ! Not << Shl >> Shr += AddAssign -= SubAssign *= MulAssign /= DivAssign %= RemAssign \
    ^= BitXorAssign &= BitAndAssign |= BitOrAssign <<= ShlAssign >>= ShrAssign == PartialEq \
    != PartialEq < PartialOrd <= PartialOrd > PartialOrd >= PartialOrd";

#[derive(Default)]
pub struct Complaint {
    /// Each impl that it misses.
    pub impls: Vec<Shape>,
    /// The bound that asks for that.
    pub bound: Option<Bound>,
    /// The words that its headline quotes, where a missing member is named.
    pub headline: HashSet<Name>,
    /// All the words that it quotes.
    pub words: HashSet<Name>,
}

impl Complaint {
    pub fn new(error: &Json, listing: &Listing) -> Complaint {
        let mut complaint = Complaint::default();
        complaint
            .headline
            .extend(quoted_words(keep(string(&error["message"]))));
        for part in [error].into_iter().chain(error["children"].items()) {
            complaint.read(&part["message"]);
            for span in part["spans"].items() {
                complaint.read(&span["label"]);
                complaint.look_at(span, listing);
            }
        }
        complaint
    }

    pub fn missing_trait(&self) -> Option<Name> {
        self.impls.first().map(|shape| shape.name)
    }

    fn read(&mut self, text: &Json) {
        let text = keep(string(text));
        // These tell what is there, and not what is missing.
        if !text.contains("following other") && !text.starts_with("required by") {
            self.impls.extend(missing_impls(text));
            self.words.extend(quoted_words(text));
        }
    }

    fn look_at(&mut self, span: &Json, listing: &Listing) -> Option<()> {
        let offset = offset_in_bundle(span)?;
        let code = listing.text.get(offset..)?;
        let (word, label) = (keep(&code[..measure(code).ok()?.1]), string(&span["label"]));
        // The innermost bound comes first.
        if label.contains("by this bound") || label.contains("bound introduced") {
            let origin = listing.origin(offset);
            self.bound.get_or_insert(Bound { origin, word });
        }
        self.words.extend(traits_of_operator(word));
        // Such a label stands at the declaration of the type.
        let of_trait = label.strip_prefix("must implement `")?.strip_suffix('`')?;
        let mut words = code.split(|c| !is_word_character(c));
        words.find(|&it| is_among(it, "struct enum union"))?;
        let of_type = Shape::named(keep(words.next()?));
        self.impls.push(shape(keep(of_trait))?.implemented(of_type));
        Some(())
    }
}

fn shape(code: &'static str) -> Option<Shape> {
    Some(Shape::of(&lex(code, 0).ok()?.tokens, None))
}

fn traits_of_operator(sign: &str) -> Vec<Name> {
    let pairs = Vec::from_iter(OPERATORS.split_whitespace());
    let pairs = pairs.chunks(2).filter(|pair| pair[0] == sign);
    pairs.map(|pair| pair[1]).collect()
}

fn quoted_words(text: &'static str) -> impl Iterator<Item = Name> {
    let quoted = text.split('`').skip(1).step_by(2);
    let words = |code: &'static str| {
        code.split(|c| !is_word_character(c))
            .chain(traits_of_operator(code))
    };
    quoted.flat_map(words).filter(|&word| word != "_")
}

/// Reads "`Type: Trait`", "the trait `Trait` is not implemented for `Type`" and "no implementation
/// for `Type + Other`".
fn missing_impls(text: &'static str) -> Vec<Shape> {
    let parts: Vec<&str> = text.split('`').collect();
    if let ["no implementation for ", operation, ..] = parts[..] {
        let signs = operation
            .split(' ')
            .filter(|it| !traits_of_operator(it).is_empty());
        let shapes = signs.filter_map(|sign| {
            let (left, right) = operation.split_once(&format!(" {sign} "))?;
            let of_trait = keep(format!("{}<{right}>", traits_of_operator(sign)[0]));
            Some(shape(of_trait)?.implemented(shape(left)?))
        });
        return shapes.collect();
    }
    let pairs = (1..parts.len())
        .step_by(2)
        .filter_map(|at| match parts[at..] {
            [of_trait, " is not implemented for " | " might be missing for ", of_type, ..] => {
                Some((of_type, of_trait))
            }
            _ => parts[at].split_once(": "),
        });
    let shapes =
        pairs.filter_map(|(of_type, of_trait)| Some(shape(of_trait)?.implemented(shape(of_type)?)));
    shapes.collect()
}
