//! Writes a linked program as C.
//!
//! The bytes go into the assembler's ordinary sections through a top-level `__asm__`, so the
//! judge's own linker and loader make them executable, as for any C program.

use std::collections::BTreeMap;

use super::link::image::{Address, Base, Block, Form, Hole, Image};
use super::pack::{Packer, CODE_LABEL, HOLE_SPAN};

/// Each line costs three characters, and UVa's limit is tight.
const LINE_WIDTH: usize = 500;

const OPENING: &str = "#if !__x86_64__ || !__linux__
#error This is machine code for x86-64 Linux.
#endif
";

/// The label gives the entry point one name in C and in C++.
const CLOSING: &str = r#"int rust_main(void) __asm__("rust_code");
int main(void) { return rust_main(); }
"#;

pub fn c_source(comment: &str, image: &Image) -> String {
    let mut packer = Packer::default();
    let mut statements = Vec::new();
    for block in Block::ALL {
        statements.extend(block_definition(block, image, &mut packer));
    }
    statements.extend(holes(&image.holes, &mut packer));
    for Address { base, offset } in &image.constructors {
        let list = r#".pushsection .init_array,"aw";.balign 8"#;
        let base = base_symbol(*base);
        statements.push(format!("{list};.quad {base}+{offset};.popsection"));
    }
    let assembly = [packer.finish(), statements, vec![".noaltmacro".to_owned()]].concat();
    let (comment, literal) = (c_comment(comment), c_literal(&assembly.join(";")));
    format!("{comment}{OPENING}__asm__(\n{literal});\n{CLOSING}")
}

/// Breaks up whatever would end the comment, open another, or be a trigraph.
fn c_comment(text: &str) -> String {
    let mut comment = String::from("/*\n");
    for line in text.split(['\n', '\r']) {
        let line = line.replace("*/", "* /").replace("/*", "/ *");
        comment += format!(" * {}", line.replace("??", "? ? ")).trim_end();
        comment.push('\n');
    }
    comment + " */\n"
}

/// The assembly is ASCII, and has no `?` that could start a trigraph.
fn c_literal(assembly: &str) -> String {
    let mut literal = String::new();
    for line in assembly.as_bytes().chunks(LINE_WIDTH) {
        literal += &format!("{:?}\n", String::from_utf8_lossy(line));
    }
    literal
}

fn symbol(block: Block) -> &'static str {
    match block {
        Block::Code | Block::Constants | Block::Frames => CODE_LABEL,
        Block::Data => ".Li",
        Block::Zeros => ".Lz",
        Block::ThreadData => "rust_tdata",
        Block::ThreadZeros => "rust_tzeros",
    }
}

fn base_symbol(base: Base<'_>) -> &str {
    match base {
        Base::Block(block) => symbol(block),
        Base::Variable(name) => name,
        Base::EndOf(_) | Base::Function(_) | Base::Null => unreachable!("the image is closed"),
    }
}

fn block_definition(block: Block, image: &Image, packer: &mut Packer) -> Vec<String> {
    let contents = image.contents(block);
    if contents.alignment == 0 {
        return Vec::new();
    }
    let section = match block {
        // The unwinder takes it that no two tables cover overlapping addresses, and in a static
        // program its own covers all of `.text`.
        Block::Code if image.has_frames => r#".rust,"ax""#,
        Block::Code | Block::Constants | Block::Frames => ".text",
        Block::Data => ".data",
        Block::Zeros => ".bss",
        Block::ThreadData => r#".tdata,"awT",@progbits"#,
        Block::ThreadZeros => r#".tbss,"awT",@nobits"#,
    };
    let (name, alignment) = (symbol(block), contents.alignment);
    let mut statements = vec![format!(
        ".pushsection {section};.balign {alignment};{name}:"
    )];
    statements.extend(match block {
        Block::Code => packer.code(&contents.bytes),
        _ => packer.bytes(&contents.bytes),
    });
    if block.is_zeros() {
        statements.push(format!(".zero {}", contents.size));
    } else if block == Block::Code {
        let names = image.functions.join(",");
        statements.push(format!(
            r".globl rust_code;rust_code={name};.irp f,{names};jmp *\f@GOTPCREL(%rip);.endr"
        ));
    }
    statements.push(".popsection".to_owned());
    statements
}

/// A statement for each group of holes that are alike and near each other.
fn holes(holes: &[Hole], packer: &mut Packer) -> Vec<String> {
    let mut groups = BTreeMap::<_, Vec<(i64, i64)>>::new();
    for Hole {
        place,
        form,
        address,
    } in holes
    {
        let offsets = (place.offset as i64, address.offset);
        // The shift keeps the small negative offsets of relative holes in the first group.
        let spans = [offsets.0, offsets.1].map(|offset| (offset + 16).div_euclid(HOLE_SPAN));
        let group = (place.block, *form, address.base, spans);
        groups.entry(group).or_default().push(offsets);
    }
    let mut statements = Vec::new();
    for ((block, form, base, _), offsets) in groups {
        let relocation = match form {
            Form::Absolute => "64",
            Form::Relative => "PC32",
            Form::InThread => "TPOFF32",
        };
        statements.push(packer.holes(&offsets, symbol(block), relocation, base_symbol(base)));
    }
    statements
}

#[cfg(test)]
mod tests {
    use super::c_comment;

    #[test]
    fn a_title_cannot_leave_its_comment() {
        let comment = c_comment("a */ b /*/ c ???/\r*\\\n/");
        assert_eq!(
            comment,
            "/*\n * a * / b / * / c ? ? ?/\n * *\\\n * /\n */\n"
        );
    }
}
