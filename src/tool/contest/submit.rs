//! `onefile submit`: tests a problem, and hands its submission to the browser.
//!
//! Judges answer a program's login with a CAPTCHA. So the browser, where the user is logged in,
//! does the sending: by itself through the extension cph-submit, or else by the user's paste.

use std::env;

use super::browser::{outbox, Server};
use super::listen::Identity;
use super::{clipboard, launch, tested};
use crate::cli::args::Syntax;
use crate::cli::interrupt;
use crate::cli::json::Json;
use crate::cli::program::{note, print, Answer, Failure};
use crate::cli::terminal::{is_relayed, printable, short_path};
use crate::judge::build::Built;
use crate::judge::problem::{Options, Problem};
use crate::project::package::Edition;
use crate::project::{Judge, Language};

const SYNTAX: Syntax = Syntax {
    command: "onefile submit",
    help: "\
Tests a problem, and submits it if every case passes. Otherwise the exit code is 1.

For Codeforces and CSES it hands the file to the browser extension cph-submit, which sends it
at once. For other judges, or if the extension does not call within ten seconds, it copies the
file and opens the problem's page.

Usage: onefile submit [PROBLEM] [OPTIONS]

PROBLEM is a name, a letter or the path of a source file [default: the one saved last].

Options:
  --force               Submit even if a case fails, or if there is none
  --manifest-path PATH  The crate's Cargo.toml [default: the nearest]

Example:
  onefile submit a
",
    flags: &["--force"],
    options: &["--manifest-path"],
};

/// The only port that cph-submit polls.
const EXTENSIONS_PORT: u16 = 27121;
/// Names another port, for a stand-in of the extension.
const PORT_VARIABLE: &str = "ONEFILE_SUBMIT_PORT";

/// A file that is ready to go, and where to.
struct Delivery<'a> {
    name: &'a str,
    title: &'a str,
    url: Option<&'a str>,
    judge: Option<&'a Judge>,
    built: Built,
}

pub fn run_submit(words: &[String]) -> Result<Answer, Failure> {
    let args = SYNTAX.parse(words)?;
    args.allow_positional(1)?;
    let problem = Problem::one(&Options::read(&args)?, &args.positional)?;
    interrupt::deferred(|| submit(&problem, args.has("--force")))
}

fn submit(problem: &Problem, is_forced: bool) -> Result<Answer, Failure> {
    let keys = &problem.chosen.as_ref().ok_or("name a problem")?.keys;
    let (name, tested) = (&keys.name, tested::test(problem)?);
    let Some(built) = tested.submission else {
        note(format_args!(
            "Nothing was sent, since {name} could not be built."
        ));
        return Ok(Answer::Negative);
    };
    if tested.verdict.is_failure() && !is_forced {
        let advice = match is_relayed() {
            true => "Press c to copy it anyway.".to_owned(),
            false => format!("`onefile submit {name} --force` sends it anyway."),
        };
        note(format_args!(
            "Nothing was sent, since {name} has not passed. {advice}"
        ));
        return Ok(Answer::Negative);
    }
    let delivery = Delivery {
        name,
        title: keys.title.as_deref().unwrap_or_default(),
        url: keys.url.as_deref(),
        judge: problem.judge.as_ref(),
        built,
    };
    if delivery
        .judge
        .is_some_and(|judge| judge.language != delivery.language())
    {
        return Err(
            "nothing was sent: the judge takes only C, which this machine cannot make".into(),
        );
    }
    if !delivery.through_extension()? {
        delivery.through_clipboard()?;
    }
    Ok(Answer::Success)
}

impl Delivery<'_> {
    /// Returns whether cph-submit has taken it.
    fn through_extension(&self) -> Result<bool, Failure> {
        let Some(reply) = self.reply_to_extension() else {
            return Ok(false);
        };
        let (name, port) = (self.name, extensions_port()?);
        note(format_args!("Waiting for cph-submit to fetch {name}…"));
        // If the port is another `onefile`'s, that one delivers. It may also end at any moment.
        let mut server = None;
        let is_taken = outbox::offer(port, &reply, || {
            server = server.take().or_else(|| Server::start(port).ok());
        })?;
        if is_taken {
            print(format!(
                "Handed {name} to cph-submit, as {}. The verdict is in your browser.\n",
                self.language_name()
            ))?;
            return Ok(true);
        }
        interrupt::check()?;
        note(match server {
            Some(_) => "cph-submit did not call.".to_owned(),
            None => {
                format!("cph-submit did not call, perhaps since another program has port {port}.")
            }
        });
        Ok(false)
    }

    /// The extension takes an address that it does not know to Codeforces' form, and submits there.
    /// So it gets only a problem's own page on a judge that it serves.
    fn reply_to_extension(&self) -> Option<Json> {
        let (judge, url) = (self.judge?, self.url?);
        if !(judge.takes_cph_submit && judge.serves(url) && launch::is_web_address(url)) {
            return None;
        }
        let identity = Identity::of(url, self.title, std::slice::from_ref(judge));
        // These are Codeforces' numbers for its compilers. For CSES, both mean Rust.
        let language_id: u32 = if self.edition()? >= 2024 { 98 } else { 75 };
        Some(Json::object([
            ("empty", false.into()),
            ("url", own_page(url, identity.letter.as_deref())?.into()),
            ("problemName", identity.name().to_uppercase().into()),
            ("sourceCode", self.built.text.as_str().into()),
            ("languageId", language_id.into()),
        ]))
    }

    fn through_clipboard(&self) -> Result<(), Failure> {
        let copied = clipboard::copy(&self.built.text);
        let place = match self.url.map(|url| (printable(url), launch::open_page(url))) {
            Some((url, Ok(()))) => format!("at {url}"),
            Some((url, Err(cause))) => format!("at {url} (not opened: {cause})"),
            None => "into the judge's form".to_owned(),
        };
        let (name, language) = (self.name, self.language_name());
        let file = self
            .built
            .file
            .as_deref()
            .map(short_path)
            .unwrap_or_default();
        match copied {
            Ok(()) => print(format!(
                "Copied {name}. Pick {language}, and paste it {place}\n"
            )),
            Err(cause) => Err(format!(
                "nothing was copied: {cause}. Pick {language}, and put {file} {place}"
            )
            .into()),
        }
    }

    fn language(&self) -> Language {
        match self.built.file.as_ref().and_then(|file| file.extension()) {
            Some(extension) if extension == "c" => Language::C,
            _ => Language::Rust,
        }
    }

    fn edition(&self) -> Option<Edition> {
        self.built
            .edition
            .filter(|_| self.language() == Language::Rust)
    }

    fn language_name(&self) -> String {
        self.edition()
            .map_or("C".to_owned(), |edition| format!("Rust {edition}"))
    }
}

/// The page of this one problem. A click on Codeforces' list of a whole contest gives only that.
fn own_page(url: &str, letter: Option<&str>) -> Option<String> {
    let path = url.split(['?', '#']).next()?;
    if let Some(contest) = path.strip_suffix("/problems") {
        return Some(format!("{contest}/problem/{}", letter?.to_uppercase()));
    }
    let marks = ["/problem/", "/gymProblem/", "/task/"];
    (marks.iter().any(|mark| path.contains(mark))).then(|| url.to_owned())
}

fn extensions_port() -> Result<u16, Failure> {
    let Ok(text) = env::var(PORT_VARIABLE) else {
        return Ok(EXTENSIONS_PORT);
    };
    let port = text.parse().ok().filter(|&port| port > 0);
    port.ok_or_else(|| format!("{PORT_VARIABLE} must be a port, not `{}`", printable(&text)).into())
}
