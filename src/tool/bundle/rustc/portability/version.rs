//! Uses of the parts of `std` that came after the judge's Rust. Clippy knows the age of each.

use crate::bundle::rustc::compiler::Compiler;
use crate::bundle::rustc::diagnostics::offset_in_bundle;
use crate::bundle::rustc::stand_ins::StandIns;
use crate::bundle::syntax::print::plain;
use crate::bundle::syntax::token::{Body, Origin};
use crate::cli::json::Json;
use crate::project::cache::Key;
use crate::project::package::string;
use crate::project::rustc::Outcome;
use crate::project::version::Version;

const LINT: &str = "clippy::incompatible_msrv";
const LINT_SINCE: Version = Version::new(1, 78);

/// Each use's place, the item, and the Rust that brought it. The error is the version of a compiler
/// that has no usable Clippy.
pub fn newer_items(
    code: &Body,
    theirs: Version,
    compiler: &Compiler,
    links: bool,
) -> Result<Vec<(Origin, String, Version)>, Version> {
    let listing = plain(code, true);
    let found = remembered(&listing.text, theirs, compiler, links)?;
    let placed = |finding: &Json| {
        let origin = listing.origin(finding["offset"].as_f64()? as usize);
        let since = Version::parse(finding["since"].as_str()?)?;
        Some((origin, format!("`{}`", string(&finding["item"])), since))
    };
    Ok(found.items().iter().filter_map(placed).collect())
}

/// The findings serve until the bundle or its compiler changes.
fn remembered(
    text: &str,
    theirs: Version,
    compiler: &Compiler,
    links: bool,
) -> Result<Json, Version> {
    let key = Key::of((LINT, text, compiler.fingerprint(), theirs.to_string()));
    if let Some(found @ Json::Array(_)) = compiler.cache.read_json(key) {
        return Ok(found);
    }
    let found = findings(text, theirs, compiler, links)?;
    compiler.cache.write(key, &found);
    Ok(found)
}

fn findings(
    text: &str,
    theirs: Version,
    compiler: &Compiler,
    links: bool,
) -> Result<Json, Version> {
    // If the crates cannot be built, the compilation says so.
    let Ok(StandIns { rustc, arguments }) = compiler.stand_ins(links) else {
        return Ok(Json::Null);
    };
    if rustc.version.release() <= theirs {
        return Ok(Json::Array(Vec::new()));
    } else if rustc.version < LINT_SINCE {
        return Err(rustc.version);
    }
    let lint = [
        "--cap-lints=allow".to_owned(),
        format!("--force-warn={LINT}"),
    ];
    let arguments = [&compiler.arguments(), &arguments[..], &lint].concat();
    match rustc.clippy(text, &arguments, theirs) {
        // Without the component, rustup's proxy fails and gives no diagnostic.
        Ok(Outcome {
            succeeded,
            diagnostics,
            ..
        }) if succeeded || !diagnostics.is_empty() => {
            let found = diagnostics.iter().filter_map(|it| finding(it, text));
            Ok(Json::Array(found.collect()))
        }
        _ => Err(rustc.version),
    }
}

/// The message ends: "but this item is stable since `1.84.0`".
fn finding(diagnostic: &Json, text: &str) -> Option<Json> {
    let message = diagnostic["message"].as_str()?;
    (diagnostic["code"]["code"].as_str() == Some(LINT)).then_some(())?;
    let since = Version::parse(message.rsplit('`').nth(1)?)?;
    let offset = offset_in_bundle(diagnostic["spans"].items().first()?)?;
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    let item = text
        .get(offset..)?
        .split(|letter| !is_in_path(letter))
        .next()?;
    Some(Json::object([
        ("offset", (offset as f64).into()),
        ("item", item.trim_end_matches(':').into()),
        ("since", since.to_string().as_str().into()),
    ]))
}
