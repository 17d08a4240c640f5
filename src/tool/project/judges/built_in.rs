//! The judges that need no declaring. `judge/manual/judges.md` names the source of each row.

use super::facts::SizeLimit::{Bytes, Characters};
use super::facts::{Language, Matching, ProvidedCrate, Spacing, Stack, System};
use super::judge::Judge;
use crate::cli::units::MEGABYTE;

const KIB: usize = 1024;
const MIB: usize = KIB * KIB;

/// The row for a site that no other row serves.
pub const GENERIC: &str = "generic";

const TOKENS: Option<Matching> = minding_case(Spacing::Tokens);
const TOKENS_IN_ANY_CASE: Option<Matching> = Some(Matching {
    spacing: Spacing::Tokens,
    ignore_case: true,
});

pub fn built_in() -> Vec<Judge> {
    let codeforces_2024 = Judge {
        name: "codeforces-2024".to_owned(),
        edition: Some(2024),
        ..codeforces()
    };
    vec![
        aoj(),
        atcoder(),
        codeforces(),
        codeforces_2024,
        codingame(),
        cses(),
        dmoj(),
        domjudge(),
        eolymp(),
        generic(),
        kattis(),
        library_checker(),
        luogu(),
        qoj(),
        spoj(),
        timus(),
        uva(),
        yukicoder(),
    ]
}

fn aoj() -> Judge {
    Judge {
        rust: rust("1.79"),
        matching: TOKENS,
        hosts: words("onlinejudge.u-aizu.ac.jp judge.u-aizu.ac.jp"),
        second_hand: words("rust comparison"),
        ..Judge::named("aoj")
    }
}

/// AtCoder also links with LTO, which would add seconds to every test and changes only speed.
fn atcoder() -> Judge {
    Judge {
        rust: rust("1.89"),
        edition: Some(2024),
        flags: words("-C opt-level=3 --cfg atcoder"),
        size_limit: Some(Bytes(512 * KIB)),
        system: Some(System::Linux),
        crates: crates(include_str!("atcoder-crates.txt").lines()),
        matching: TOKENS,
        hosts: words("atcoder.jp"),
        second_hand: words("rust edition flags size-limit system crates comparison"),
        ..Judge::named("atcoder")
    }
}

fn codeforces() -> Judge {
    Judge {
        rust: rust("1.89"),
        edition: Some(2021),
        flags: words("-O --cfg ONLINE_JUDGE"),
        size_limit: Some(Bytes(64 * KIB)),
        stack: Some(Stack::Bytes(256 * MEGABYTE)),
        system: Some(System::Windows),
        matching: TOKENS,
        yes_no_in_any_case: true,
        forbids_obfuscation: true,
        hosts: words("codeforces.com codeforces.net codeforces.ml codeforc.es"),
        takes_cph_submit: true,
        second_hand: words(
            "rust edition flags size-limit forbids-obfuscation stack-limit system comparison",
        ),
        ..Judge::named("codeforces")
    }
}

fn codingame() -> Judge {
    Judge {
        rust: rust("1.90"),
        edition: Some(2021),
        size_limit: Some(Characters(100_000)),
        forbids_obfuscation: true,
        memory_limit: Some(768 * MEGABYTE),
        system: Some(System::Linux),
        crates: crates([
            "chrono 0.4.41",
            "itertools 0.14.0",
            "libc 0.2.175",
            "rand 0.9.2",
            "regex 1.11.2",
            "time 0.3.43",
        ]),
        hosts: words("codingame.com"),
        second_hand: words("edition"),
        ..Judge::named("codingame")
    }
}

fn cses() -> Judge {
    Judge {
        rust: rust("1.75"),
        size_limit: Some(Bytes(128 * KIB)),
        crates: crates(["rand 0.8"]),
        matching: TOKENS,
        hosts: words("cses.fi"),
        takes_cph_submit: true,
        second_hand: words("rust size-limit crates comparison"),
        ..Judge::named("cses")
    }
}

fn dmoj() -> Judge {
    Judge {
        rust: rust("1.83"),
        edition: Some(2021),
        flags: words("-C opt-level=3"),
        size_limit: Some(Characters(64 * KIB)),
        stack: Some(Stack::Unlimited),
        system: Some(System::Linux),
        crates: crates(["dmoj 0.1", "libc 0.2", "rand 0.8", "rand_xoshiro 0.6"]),
        matching: minding_case(Spacing::Lines),
        hosts: words("dmoj.ca"),
        second_hand: words("rust"),
        ..Judge::named("dmoj")
    }
}

fn domjudge() -> Judge {
    Judge {
        edition: Some(2015),
        flags: words("-C opt-level=3"),
        size_limit: Some(Bytes(256 * KIB)),
        stack: Some(Stack::Unlimited),
        system: Some(System::Linux),
        output_limit: Some(8 * MEGABYTE),
        matching: TOKENS_IN_ANY_CASE,
        ..Judge::named("domjudge")
    }
}

fn eolymp() -> Judge {
    Judge {
        rust: rust("1.78"),
        matching: TOKENS,
        hosts: words("eolymp.com e-olymp.com"),
        second_hand: words("rust comparison"),
        ..Judge::named("eolymp")
    }
}

/// Nearly every judge forgives spacing, and a bundle that needs no crate compiles anywhere.
fn generic() -> Judge {
    Judge {
        matching: TOKENS,
        ..Judge::named(GENERIC)
    }
}

fn kattis() -> Judge {
    Judge {
        rust: rust("1.85"),
        edition: Some(2021),
        flags: words("-C opt-level=3 -C target-cpu=native"),
        size_limit: Some(Bytes(128 * KIB)),
        stack: Some(Stack::Unlimited),
        system: Some(System::Linux),
        output_limit: Some(8 * MEGABYTE),
        matching: TOKENS_IN_ANY_CASE,
        hosts: words("kattis.com"),
        second_hand: words("rust"),
        ..Judge::named("kattis")
    }
}

fn library_checker() -> Judge {
    Judge {
        rust: rust("1.94"),
        edition: Some(2024),
        flags: words("-C opt-level=3"),
        size_limit: Some(Bytes(MIB)),
        stack: Some(Stack::Unlimited),
        system: Some(System::Linux),
        matching: TOKENS,
        memory_limit: Some(1024 * MEGABYTE),
        hosts: words("judge.yosupo.jp old.yosupo.jp"),
        second_hand: words("comparison"),
        ..Judge::named("library-checker")
    }
}

fn luogu() -> Judge {
    Judge {
        edition: Some(2024),
        system: Some(System::Linux),
        matching: minding_case(Spacing::Trimmed),
        environment: vec![("ONLINE_JUDGE".to_owned(), "luogu".to_owned())],
        hosts: words("luogu.com.cn luogu.com"),
        second_hand: words("comparison"),
        ..Judge::named("luogu")
    }
}

fn qoj() -> Judge {
    Judge {
        rust: rust("1.84"),
        edition: Some(2021),
        flags: words("-C opt-level=3"),
        system: Some(System::Linux),
        matching: TOKENS,
        hosts: words("qoj.ac"),
        second_hand: words("comparison"),
        ..Judge::named("qoj")
    }
}

fn spoj() -> Judge {
    Judge {
        rust: rust("1.56"),
        size_limit: Some(Bytes(50_000)),
        system: Some(System::Linux),
        matching: TOKENS,
        hosts: words("spoj.com spoj.pl"),
        second_hand: words("rust comparison"),
        ..Judge::named("spoj")
    }
}

fn timus() -> Judge {
    Judge {
        rust: rust("1.75"),
        edition: Some(2021),
        system: Some(System::Windows),
        matching: minding_case(Spacing::Trimmed),
        hosts: words("acm.timus.ru timus.online acm-judge.urfu.ru"),
        second_hand: words("rust edition system comparison"),
        ..Judge::named("timus")
    }
}

/// The flags are for the Rust that the C is made from.
fn uva() -> Judge {
    Judge {
        language: Language::C,
        flags: words("-O --cfg ONLINE_JUDGE"),
        largest_accepted: Some(27_011),
        matching: minding_case(Spacing::Exact),
        reads_to_end: true,
        hosts: words("onlinejudge.org"),
        has_made_up_limits: true,
        second_hand: words("language flags largest-accepted comparison"),
        ..Judge::named("uva")
    }
}

/// It has proconio and num at versions that we don't know, so a bundle brings its own.
fn yukicoder() -> Judge {
    Judge {
        rust: rust("1.92"),
        matching: TOKENS,
        hosts: words("yukicoder.me"),
        second_hand: words("rust comparison"),
        ..Judge::named("yukicoder")
    }
}

fn rust(version: &str) -> Option<String> {
    Some(version.to_owned())
}

fn words(text: &str) -> Vec<String> {
    text.split(' ').map(str::to_owned).collect()
}

const fn minding_case(spacing: Spacing) -> Option<Matching> {
    Some(Matching {
        spacing,
        ignore_case: false,
    })
}

/// Each line is a name, a version and any features.
fn crates<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<ProvidedCrate> {
    let provided = |line| {
        let mut words = words(line).into_iter();
        Some(ProvidedCrate {
            name: words.next()?,
            version: words.next()?,
            features: words.collect(),
        })
    };
    lines.into_iter().filter_map(provided).collect()
}
