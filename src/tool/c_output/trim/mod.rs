//! Cuts from rustc's assembly whatever serves nothing but a panic.
//!
//! In C a panic prints one fixed line. So the instructions that prepare its message are dead, and
//! with them go the last references to the message, its place in the source, the `Debug` code of
//! an unwrapped error, the unwinder and the backtrace printer: most of `std`. The linker then
//! leaves all that out.
//!
//! ```text
//!     jae   .LBB0_2                      jae   .LBB0_2
//!     ...                                ...
//! .LBB0_2:                     ->    .LBB0_2:
//!     leaq  .Lmessage(%rip), %rdi        jmp   onefile_abandon
//!     leaq  .Lvtable(%rip), %rcx
//!     callq unwrap_failed
//! ```

mod function;
mod instruction;
mod panics;

use std::collections::HashSet;

use self::function::Function;

/// Where every panic goes. The instructions that aligned the stack for a call may have been cut.
const ABANDON: &str = "onefile_abandon";
const ABANDON_BODY: &str = "andq $-16, %rsp\ncallq onefile_panic";

/// The sections and the directives that only debuggers read, and that only the unwinder does.
const FOR_DEBUGGERS: [&str; 5] = [".debug", ".file", ".ident", ".loc\t", ".size"];
const FOR_UNWINDER: [&str; 2] = [".gcc_except_table", ".cfi_"];

enum Part<'a> {
    Line(&'a str),
    Function(Function<'a>),
}

/// `assembly` is in AT&T syntax, as LLVM writes it.
pub fn trim(assembly: &str) -> String {
    let mut parts = parse(assembly);
    let mut functions: Vec<&mut Function> = Vec::new();
    // The labels that jump tables lead to.
    let mut listed = HashSet::new();
    for part in &mut parts {
        match part {
            Part::Function(function) => functions.push(function),
            Part::Line(line) => listed.extend(instruction::local_labels(line)),
        }
    }
    find_panics(&mut functions);

    let mut text = format!(".section .text.{ABANDON},\"ax\"\n{ABANDON}:\n{ABANDON_BODY}\n");
    for part in &parts {
        match part {
            Part::Line(line) => text.extend([line, "\n"]),
            Part::Function(function) => function.write(&listed, ABANDON, &mut text),
        }
    }
    text
}

/// For a program whose panics unwind, and so must stay as they are.
pub fn keep_panics(assembly: &str) -> String {
    used_lines(assembly, &FOR_DEBUGGERS).join("\n") + "\n"
}

fn used_lines<'a>(assembly: &'a str, unused: &[&str]) -> Vec<&'a str> {
    let mut section = "";
    let used = assembly.lines().map(str::trim).filter(|line| {
        if let Some(name) = line.strip_prefix(".section") {
            section = name.trim_start().trim_start_matches('"');
        } else if matches!(*line, ".text" | ".data" | ".bss") {
            section = line;
        }
        let is_padding = section.starts_with(".text") && line.starts_with(".p2align");
        let is_unused = starts_with_any(section, unused) || starts_with_any(line, unused);
        !(line.is_empty() || is_padding || is_unused)
    });
    used.collect()
}

fn parse(assembly: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let lines = used_lines(assembly, &[&FOR_DEBUGGERS[..], &FOR_UNWINDER].concat());
    let mut rest = &lines[..];
    while let Some((&line, after)) = rest.split_first() {
        parts.push(Part::Line(line));
        rest = after;
        if let Some((name, body)) = function_at(line, after) {
            parts.push(Part::Line(after[0]));
            parts.push(Part::Function(Function::parse(name, body.iter().copied())));
            rest = &after[body.len() + 2..];
        }
    }
    parts
}

/// The name and the body of the function that `line` declares. An alias has no body, and what a
/// `global_asm!` defines has no label at its end: both stay as they are.
fn function_at<'a, 'b>(line: &'a str, after: &'b [&'a str]) -> Option<(&'a str, &'b [&'a str])> {
    let name = line.strip_prefix(".type\t")?.strip_suffix(",@function")?;
    let (label, body) = after.split_first()?;
    let end = (body.iter()).position(|line| starts_with_any(line, &[".Lfunc_end", ".type"]))?;
    let is_whole = label.strip_suffix(':') == Some(name) && body[end].starts_with(".Lfunc_end");
    is_whole.then(|| (name, &body[..end]))
}

/// Starts from the panics of `std`, and adds each function that can do nothing but call one.
fn find_panics(functions: &mut [&mut Function]) {
    // Nothing unwinds, but a landing pad looks live when it follows a call that never returns.
    let mut known = HashSet::from(["_Unwind_Resume"]);
    for function in functions.iter_mut() {
        if panics::is_panic(function.name) && !function.may_return(panics::is_panic) {
            function.doom();
        }
    }
    loop {
        let count = known.len();
        for function in functions.iter_mut() {
            function.mark_doomed(&known);
            if function.is_doomed() {
                known.insert(function.name);
            }
        }
        if known.len() == count {
            return;
        }
    }
}

fn starts_with_any(text: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| text.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::trim;

    const PANIC: &str = "_ZN4core9panicking5panic17h0E";

    /// What is left of `body`, a function with `;` between its lines, beside a panic of `std`.
    fn trimmed(body: &str, panic_body: &str) -> String {
        let function = |name: &str, body: &str| {
            let body = body.replace("PANIC", PANIC).replace("; ", "\n");
            format!("{name}:\n{body}\n.Lfunc_end0:\n")
        };
        let typed = |name, body| format!(".type\t{name},@function\n{}", function(name, body));
        let text = trim(&(typed(PANIC, panic_body) + &typed("f", body)));
        let lines: Vec<&str> = text.split("\nf:\n").nth(1).unwrap().lines().collect();
        lines.join("; ").replace(PANIC, "PANIC")
    }

    #[test]
    fn arguments_of_a_panic_go_even_from_before_a_jump() {
        let body = "je .LBB0_1; retq; .LBB0_1:; leaq a(%rip), %rdi; jmp .LBB0_2; \
                    .LBB0_2:; movq %rdi, 8(%rsp); callq *PANIC@GOTPCREL(%rip)";
        let left = "je .LBB0_1; retq; .LBB0_1:; .LBB0_2:; jmp onefile_abandon";
        assert_eq!(trimmed(body, "ud2"), left);
    }

    #[test]
    fn calls_and_stores_before_a_panic_stay() {
        for effect in [
            "callq g@PLT",
            "movq %rax, (%rbx,%rcx,8)",
            "incq count(%rip)",
        ] {
            let body = format!("{effect}; xorl %edi, %edi; callq PANIC");
            let left = format!("{effect}; jmp onefile_abandon");
            assert_eq!(trimmed(&body, "ud2"), left);
        }
    }

    #[test]
    fn loop_before_a_panic_stays() {
        let body = ".LBB0_1:; decq %rax; jne .LBB0_1; callq PANIC";
        let left = ".LBB0_1:; decq %rax; jne .LBB0_1; jmp onefile_abandon";
        assert_eq!(trimmed(body, "ud2"), left);
    }

    #[test]
    fn function_that_returns_is_no_panic_whatever_its_name() {
        for ending in ["retq", "jmp other", "jmpq *other@GOTPCREL(%rip)"] {
            assert_eq!(
                trimmed("callq PANIC; retq", ending),
                "callq PANIC@PLT; retq"
            );
        }
    }
}
