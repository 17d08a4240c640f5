//! Compresses the program, for the judge's assembler to expand.
//!
//! The assembler's macros do the decoding, so the running program does none and needs no writable
//! code. Machine code takes about 0.65 characters a byte this way, and leaves no instruction for
//! an old assembler to misunderstand.
//!
//! The format is like Deflate's (RFC 1951), with one table so that the decoder is short. It is a
//! stream of bits, six to a digit:
//!
//! | Part | Bits |
//! |---|---|
//! | The Huffman code | For each of the 385 symbols, its word's width in 4 bits |
//! | A literal | The word of the symbol 0 to 255 |
//! | A copy | The word of 256 + 16 L + D, then the L bits of `length - 1` and the D bits of `distance` that lie below their highest |
//! | An address | The word of 384, then an offset in the code, in 16 bits |
//! | A hole | Its place and its target, in 16 bits each |
//!
//! Adaptive coding would save 3% more, and take the assembler several times as long.

mod huffman;
mod phrases;
mod units;

use self::huffman::Bits;
use self::phrases::{phrases, SYMBOLS};
use self::units::Unit;

/// Must stand before the bytes of `Packer::code`.
pub const CODE_LABEL: &str = ".Lb";

/// Emits a byte of a sorted table: the value at hand plus the byte above it. `S` holds the last
/// eight bytes. Only a file with such a table has this macro.
const TABLE_MACRO: &str = ".macro sum;T=((S>>56)+256+V)%256;S=(S<<8)+T;.byte T;.endm";

/// Each of these may be part of a symbol's name, which is how the decoder looks up its value.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.";

const DIGIT_BITS: usize = 6;
/// The decoder looks this far past the digit that it reads.
const SPARE_DIGITS: usize = 5;

const WIDTH_BITS: u32 = 4;
const HOLE_BITS: u32 = 16;

/// How far apart the holes of one statement may lie, and likewise what they lead to.
pub const HOLE_SPAN: i64 = 1 << HOLE_BITS;

/// The size of an `.octa`, the assembler's widest number.
const ROW_BYTES: usize = 16;
/// Decoding costs the assembler time and memory for every byte, so from this many equal rows on,
/// as in a large table, they are counted instead.
const REPEATS_WORTH_COUNTING: usize = 64;

/// A table is looked for at each multiple of this.
const TABLE_ALIGNMENT: usize = 4;

enum Item {
    Symbol(usize),
    Plain(Bits),
}

/// Each method returns statements of assembly, which must stand in the order of the calls.
#[derive(Default)]
pub struct Packer {
    items: Vec<Item>,
    has_table: bool,
}

impl Packer {
    /// The one block in which distances to functions and constants are worth recognising.
    pub fn code(&mut self, bytes: &[u8]) -> Vec<String> {
        self.block(bytes, units::with_addresses)
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> Vec<String> {
        self.block(bytes, |bytes, _| units::plain(bytes))
    }

    /// `filter` takes each stretch between tables, and its offset.
    fn block(&mut self, bytes: &[u8], filter: fn(&[u8], usize) -> Vec<Unit>) -> Vec<String> {
        let mut statements = Vec::new();
        let (mut written, mut next) = (0, 0);
        while next < bytes.len() {
            let rest = &bytes[next..];
            let repeated = equal_rows(rest);
            let Some(size) = repeated.or_else(|| units::sorted_table(rest)) else {
                next += TABLE_ALIGNMENT;
                continue;
            };
            statements.extend(self.compress(&filter(&bytes[written..next], written)));
            statements.push(match repeated {
                Some(_) => counted(&rest[..size]),
                None => self.table(&rest[..size]),
            });
            next += size;
            written = next;
        }
        statements.extend(self.compress(&filter(&bytes[written..], written)));
        statements
    }

    fn table(&mut self, table: &[u8]) -> String {
        self.has_table = true;
        let unpack = self.compress(&units::differences(table));
        format!("S=0;{},sum", unpack.unwrap_or_default())
    }

    fn compress(&mut self, units: &[Unit]) -> Option<String> {
        let phrases = phrases(units);
        for phrase in &phrases {
            let (symbol, fields) = phrase.spelling();
            self.items.push(Item::Symbol(symbol));
            self.items.extend(fields.map(Item::Plain));
        }
        (!phrases.is_empty()).then(|| format!("unpack {}", phrases.len()))
    }

    /// Each hole is its offset from the symbol `within`, and that of its address from `toward`.
    /// All are within `HOLE_SPAN` of each other.
    pub fn holes(
        &mut self,
        holes: &[(i64, i64)],
        within: &str,
        form: &str,
        toward: &str,
    ) -> String {
        let least = |offset: fn(&(i64, i64)) -> i64| holes.iter().map(offset).min().unwrap_or(0);
        let (start, base) = (least(|hole| hole.0), least(|hole| hole.1));
        for &(place, target) in holes {
            for offset in [place - start, target - base] {
                let (value, width) = (offset as usize, HOLE_BITS);
                self.items.push(Item::Plain(Bits { value, width }));
            }
        }
        let count = holes.len();
        format!("holes {count},{within}{start:+},{form},{toward}{base:+}")
    }

    /// What must come before all the other statements: the decoder, with its input.
    pub fn finish(self) -> Vec<String> {
        let digits = self.digits();
        let lines = include_str!("decoder.s").lines();
        let statements = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
        let filled = |line: &str| {
            line.replace("ALPHABET", ALPHABET)
                .replace("DIGITS", &digits)
        };
        let table_macro = self.has_table.then(|| TABLE_MACRO.to_owned());
        statements.map(filled).chain(table_macro).collect()
    }

    /// The size of what has been compressed so far, less the Huffman code.
    pub fn bit_count(&self) -> usize {
        let fields = self.fields().into_iter().skip(SYMBOLS);
        fields.map(|bits| bits.width as usize).sum()
    }

    fn fields(&self) -> Vec<Bits> {
        let mut counts = [0; SYMBOLS];
        for item in &self.items {
            if let Item::Symbol(symbol) = *item {
                counts[symbol] += 1;
            }
        }
        let words = huffman::code(&counts);
        let widths = words.iter().map(|word| Bits {
            value: word.width as usize,
            width: WIDTH_BITS,
        });
        let fields = widths.chain(self.items.iter().map(|item| match *item {
            Item::Symbol(symbol) => words[symbol],
            Item::Plain(bits) => bits,
        }));
        fields.collect()
    }

    fn digits(&self) -> String {
        let spread = |bits: Bits| {
            (0..bits.width)
                .rev()
                .map(move |place| bits.value >> place & 1)
        };
        let mut stream: Vec<usize> = self.fields().into_iter().flat_map(spread).collect();
        stream.extend([0; SPARE_DIGITS * DIGIT_BITS]);
        let value = |bits: &[usize]| bits.iter().fold(0, |high, low| high * 2 + low);
        let spell = |bits: &[usize]| char::from(ALPHABET.as_bytes()[value(bits)]);
        stream.chunks_exact(DIGIT_BITS).map(spell).collect()
    }
}

/// The size of the long run of equal rows that opens `bytes`, if there is one.
fn equal_rows(bytes: &[u8]) -> Option<usize> {
    let row = bytes.get(..ROW_BYTES)?;
    let rows = bytes.chunks(ROW_BYTES);
    let count = rows.take_while(|&same| same == row).count();
    (count >= REPEATS_WORTH_COUNTING).then_some(count * ROW_BYTES)
}

fn counted(rows: &[u8]) -> String {
    let row = rows[..ROW_BYTES].iter().rev();
    let number = row.fold(0, |high, &low| high << 8 | u128::from(low));
    format!(".rept {};.octa {number:#x};.endr", rows.len() / ROW_BYTES)
}

#[cfg(all(test, target_arch = "x86_64", target_os = "linux"))]
mod tests {
    use onefile::kit::Random;

    use super::{Packer, CODE_LABEL};
    use crate::c_output::compile;
    use crate::c_output::link::elf;

    /// LLVM's assembler decodes here, and GNU's in the tests of whole programs.
    #[test]
    fn every_kind_of_bytes_comes_back_and_a_table_takes_no_space() {
        let mut random = Random::new(1);
        let noise: Vec<u8> = (0..700).map(|_| random.next_u64() as u8).collect();
        let table = [1, 0, 0, 0].repeat(100_000);
        let sorted = (0..300_u32).flat_map(|key| [3 * key, !key]);
        let sorted: Vec<u8> = sorted.flat_map(u32::to_le_bytes).collect();
        // Each of these calls leads to the first.
        let call = |index: i32| [&[0xe8][..], &(-5 * index).to_le_bytes()].concat();
        let calls: Vec<u8> = (1..=200).flat_map(call).collect();
        let bytes = [
            &calls,
            &noise[..],
            &[7; 900],
            &noise[4..],
            &sorted,
            b"ab",
            &table,
            b"x",
        ]
        .concat();
        let mut packer = Packer::default();
        let body = packer.code(&bytes);
        let text = [packer.finish(), vec![format!(".data;{CODE_LABEL}:")], body].concat();
        let text = text.join(";") + "\n";
        assert!(text.len() < 2700, "{text}");
        let file = compile::assemble(&text).unwrap_or_else(|failure| panic!("{failure}"));
        let sections = elf::Object::parse(&file).unwrap().sections;
        assert!(sections.iter().any(|section| section.bytes == bytes));
    }
}
