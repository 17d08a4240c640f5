//! Runs the two compilers: rustc, to make the machine code, and the C compiler, as a judge would.

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use crate::cli::program::Failure;
use crate::project::files;
use crate::project::package::Edition;
use crate::project::rustc::{self, Scratch};

const TARGET: &str = "x86_64-unknown-linux-gnu";

/// Every crate gets these. They come last, so that they win over a judge's flags.
const CODE_FLAGS: &str = "-Ctarget-cpu=x86-64 -Ccodegen-units=1 \
    -Crelocation-model=pie -Cdebuginfo=0 --cap-lints=allow";

macro_rules! runtime_files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("runtime/", $name)))),*] };
}

const RUNTIME: &[(&str, &str)] = runtime_files! {
    "start.rs" "lean_std.rs" "input.rs" "output.rs" "thread.rs" "padding.rs" "replacements.rs"
    "sort.rs" "float/mod.rs" "float/parse.rs" "float/print.rs" "float/shortest.rs"
};

const DOOR: &str = include_str!("runtime/door.rs");

const LEAN_STD_FLAGS: &str = "--edition=2021 --crate-type=rlib -Clinker-plugin-lto -Copt-level=s";

const SOLUTION_FLAGS: &str = "--crate-name=solution --crate-type=rlib -Clinker-plugin-lto";

/// Without `link`, rustc skips LTO, and the assembly would lack the standard library. The library
/// is never used, so it holds bitcode, which spares a second round of code generation.
const START_FLAGS: &str = "--edition=2021 --crate-type=staticlib -Clto=fat --extern=lean_std \
    --extern=solution --emit=asm,link -Clinker-plugin-lto";

/// rustc is the one assembler that every user has.
const ASSEMBLER: &str = r#"#![no_std]
core::arch::global_asm!(include_str!("trimmed.s"), options(att_syntax, raw));"#;
const ASSEMBLER_FLAGS: &str = "--edition=2021 --crate-type=rlib --emit=obj";

/// UVa's flags for C. The libraries follow the source, where every linker takes them. Its
/// `-lcrypt` is left out: nothing uses it, and not every machine has it.
const C_FLAGS: &str = "-O2 -pipe -ansi -DONLINE_JUDGE -lm";

/// A bundle, and how rustc is to compile it.
pub struct Program<'a> {
    pub rust: &'a str,
    pub edition: Edition,
    pub arguments: &'a [String],
    /// It starts threads, and joins each before it does anything else.
    pub has_only_joined_threads: bool,
    /// It may catch a panic, or otherwise depend on what happens after one.
    pub unwinds: bool,
    /// The text that `Debug` writes may be seen.
    pub shows_debug: bool,
    pub goal: Goal,
}

/// What to optimise for.
#[derive(Clone, Copy)]
pub enum Goal {
    Speed,
    Size,
    /// At any cost in speed.
    LeastSize,
}

/// The bundle, the runtime and the standard library, optimised as one.
pub struct Assembly {
    pub text: String,
    pub has_lean_std: bool,
}

pub fn assembly(program: &Program) -> Result<Assembly, Failure> {
    check_target()?;
    let scratch = Scratch::new()?;
    let folder = &scratch.path;
    files::write(&folder.join("main.rs"), format!("{}\n{DOOR}", program.rust))?;
    files::create_folder(&folder.join("float"))?;
    for (name, text) in RUNTIME {
        files::write(&folder.join(name), text)?;
    }
    let panic = if program.unwinds { "unwind" } else { "abort" };
    let level = match program.goal {
        Goal::Speed => "3",
        Goal::Size => "s",
        Goal::LeastSize => "z",
    };
    let mut lean = build_lean_std(folder, program, panic)?;
    let compile = |file, flags, arguments: &[String]| {
        let flags = format!("{flags} -Cpanic={panic} -Copt-level={level}");
        run_rustc(folder, file, &flags, arguments)
    };
    let with_lean = [program.arguments, &lean].concat();
    let has_lean_std = compile("main.rs", SOLUTION_FLAGS, &with_lean).is_ok();
    // Otherwise the program needs something that only the real `std` has.
    if !has_lean_std {
        lean.clear();
        compile("main.rs", SOLUTION_FLAGS, program.arguments)?;
    }
    compile("start.rs", START_FLAGS, &lean)?;
    let path = folder.join("start.s");
    let text = fs::read_to_string(&path).map_err(|error| Failure::file("read", &path, error))?;
    Ok(Assembly { text, has_lean_std })
}

/// Returns the arguments that put it in the place of `std`.
fn build_lean_std(folder: &Path, program: &Program, panic: &str) -> Result<Vec<String>, Failure> {
    let options = [
        ("--cfg=lean_std", true),
        ("--cfg=joined_threads", program.has_only_joined_threads),
        ("--cfg=shows_debug", program.shows_debug),
        ("--cfg=edition_2024", program.edition >= 2024),
    ];
    let chosen = options.into_iter().filter(|&(_, is_on)| is_on);
    let mut arguments: Vec<String> = chosen.map(|(option, _)| option.to_owned()).collect();
    let flags = format!("{LEAN_STD_FLAGS} -Cpanic={panic}");
    run_rustc(folder, "lean_std.rs", &flags, &arguments)?;
    let library = folder.join("liblean_std.rlib");
    arguments.push(format!("--extern=std={}", library.display()));
    Ok(arguments)
}

/// The object file.
pub fn assemble(assembly: &str) -> Result<Vec<u8>, Failure> {
    let folder = Scratch::new()?;
    files::write(&folder.path.join("trimmed.s"), assembly)?;
    files::write(&folder.path.join("trimmed.rs"), ASSEMBLER)?;
    run_rustc(&folder.path, "trimmed.rs", ASSEMBLER_FLAGS, &[])?;
    let object = folder.path.join("trimmed.o");
    fs::read(&object).map_err(|error| Failure::file("read", &object, error))
}

/// Fails, with the reason, unless this machine can both make C output and run it.
pub fn check_host() -> Result<(), Failure> {
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Err("C output is machine code for x86-64 Linux, so it cannot run here".into());
    }
    check_target()?;
    run(c_compiler().arg("--version")).map(drop)
}

/// Compiles C with the judge's line. The inner error is what the compiler said.
pub fn compile_c(text: &str, executable: &Path) -> Result<Result<(), String>, Failure> {
    check_host()?;
    let folder = Scratch::new()?;
    let source = folder.path.join("main.c");
    files::write(&source, text)?;
    let mut command = c_compiler();
    command.arg(&source).args(C_FLAGS.split(' '));
    let output = run(command.arg("-o").arg(executable))?;
    Ok(match output.status.success() {
        true => Ok(()),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    })
}

/// No linker is involved, so any host will do that has the target's standard library.
fn check_target() -> Result<(), Failure> {
    let output = run(rustc::command().args(["--print=target-libdir", "--target", TARGET]))?;
    if Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(Failure::new(format!(
        "C output is machine code for x86-64 Linux, and this Rust has no standard library for \
         that\nInstall it with: rustup target add {TARGET}"
    )))
}

/// It runs where the user is, since rustup chooses the toolchain by the current folder.
fn run_rustc(folder: &Path, file: &str, flags: &str, arguments: &[String]) -> Result<(), Failure> {
    let path = folder.join(file);
    let text = fs::read_to_string(&path).map_err(|error| Failure::file("read", &path, error))?;
    let mut command = rustc::command();
    rustc::hide_variables(&mut command, &text);
    command.arg(path).args(arguments);
    command.arg("-L").arg(folder).arg("--out-dir").arg(folder);
    command.arg(format!("--remap-path-prefix={}=", folder.display()));
    command.args(flags.split(' ')).args(CODE_FLAGS.split(' '));
    let output = run(command.args(["--target", TARGET]))?;
    if output.status.success() {
        return Ok(());
    }
    let errors = String::from_utf8_lossy(&output.stderr);
    Err(format!(
        "cannot compile the bundle for {TARGET}:\n{}",
        errors.trim_end()
    )
    .into())
}

/// `CC` may hold arguments after the program, as in `ccache gcc`.
fn c_compiler() -> Command {
    let line = env::var("CC").unwrap_or_default();
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or("cc"));
    command.args(words);
    command
}

fn run(command: &mut Command) -> Result<Output, Failure> {
    let output = command.output();
    output.map_err(|error| Failure::file("run", Path::new(command.get_program()), error))
}
