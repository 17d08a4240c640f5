//! The files of one run. The program only ever gets copies, so it cannot damage a case.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::rules::Rules;
use crate::cli::program::Failure;
use crate::judge::cases::{start_of, Case};
use crate::judge::process::{create, Program};
use crate::project::files;
use crate::project::text::bytes_without_mark;

/// The case without what an editor has added to its files, and the size of its answer.
pub fn cleaned(case: &Case, rules: &Rules, scratch: &Path) -> Result<(Case, u64), Failure> {
    let clean = |file: &Path, name: &str| {
        let copy = scratch.join(name);
        let made = clean_copy(file, &copy, rules.has_unix_line_ends);
        let made = made.map_err(|error| Failure::file("read", file, error))?;
        Ok::<_, Failure>(if made { copy } else { file.to_owned() })
    };
    let input = clean(&case.input, "clean-input")?;
    let expected = case.expected.as_deref().map(|it| clean(it, "clean-answer"));
    let expected = expected.transpose()?;
    let size = expected.as_deref().map(fs::metadata).transpose()?;
    let case = Case {
        input,
        expected,
        ..case.clone()
    };
    Ok((case, size.map_or(0, |metadata| metadata.len())))
}

/// False if the file is clean as it is.
fn clean_copy(file: &Path, copy: &Path, drops_returns: bool) -> io::Result<bool> {
    let start = start_of(file)?;
    let mark = start.len() - bytes_without_mark(&start).len();
    if mark == 0 && !(drops_returns && has_crlf(&start)) {
        return Ok(false);
    }
    let mut reader = BufReader::new(File::open(file)?);
    reader.seek_relative(mark as i64)?;
    let (mut writer, mut held_return) = (BufWriter::new(File::create(copy)?), false);
    while let length @ 1.. = reader.fill_buf()?.len() {
        for &byte in reader.buffer() {
            // A CR is written only once the next byte shows that it ends no line.
            if held_return && byte != b'\n' {
                writer.write_all(b"\r")?;
            }
            held_return = drops_returns && byte == b'\r';
            if !held_return {
                writer.write_all(&[byte])?;
            }
        }
        reader.consume(length);
    }
    if held_return {
        writer.write_all(b"\r")?;
    }
    writer.flush().map(|()| true)
}

/// The program as it is to start. If it works with files, that is in a fresh folder.
pub fn placed(
    program: &Program,
    case: &Case,
    rules: &Rules,
    scratch: &Path,
) -> Result<Program, Failure> {
    let names = [&rules.input_file, &rules.output_file]
        .into_iter()
        .flatten();
    let names: Vec<&str> = names.map(String::as_str).collect();
    let program = program.as_on_a_judge();
    if names.is_empty() && case.terms.files.is_none() {
        return Ok(program.with_variables(&rules.variables));
    }
    let folder = work_folder(scratch);
    let _ = fs::remove_dir_all(&folder);
    files::create_folder(&folder)?;
    if let Some(given) = &case.terms.files {
        let copied = files::copy_folder(given, &folder, &|text| text);
        copied.map_err(|error| Failure::file("copy", given, error))?;
    }
    Ok((program.moved_to(&folder, &names)?).with_variables(&rules.variables))
}

/// Copies the input to where the program reads it. Returns its stdin, if that is where.
pub fn deliver_input(
    case: &Case,
    rules: &Rules,
    scratch: &Path,
) -> Result<Option<PathBuf>, Failure> {
    // Opening `/dev/stdin` for writing would reach the very file.
    let copy = match &rules.input_file {
        Some(name) => work_folder(scratch).join(name),
        None => scratch.join("stdin"),
    };
    let mut target = create(&copy)?;
    let copied = File::open(&case.input).and_then(|mut input| io::copy(&mut input, &mut target));
    copied.map_err(|error| Failure::file("copy", &case.input, error))?;
    Ok(rules.input_file.is_none().then_some(copy))
}

/// Moves the file that the program was to write to `output`. Returns its size, if there is one.
pub fn collect_output(name: &str, scratch: &Path, output: &Path) -> io::Result<Option<u64>> {
    let file = work_folder(scratch).join(name);
    match file.symlink_metadata() {
        Ok(metadata) if metadata.is_file() => {
            fs::rename(file, output).map(|()| Some(metadata.len()))
        }
        _ => Ok(None),
    }
}

/// Line ends that the program does not expect may be what broke it.
pub fn remark_on_input(input: &Path) -> Option<String> {
    let remark = "The input has CRLF line ends, which the program has to read.";
    has_crlf(&start_of(input).ok()?).then(|| remark.to_owned())
}

fn has_crlf(text: &[u8]) -> bool {
    text.contains(&b'\r') && text.windows(2).any(|pair| pair == b"\r\n")
}

fn work_folder(scratch: &Path) -> PathBuf {
    scratch.join("work")
}
