//! Keeps what the entry point can reach, and lays it out.
//!
//! rustc puts each function and each constant in a section of its own, and relocations say which
//! refers to which. A section is placed when it is first referred to, and its own references are
//! followed later, so one pass is enough.

pub mod elf;
mod frames;
pub mod image;
pub mod imports;
mod replacements;

use std::collections::{BTreeMap, BTreeSet};

use self::elf::{Object, Relocation, Section, Symbol};
use self::frames::Frames;
use self::image::{Address, Base, Block, Form, Hole, Image, Place};
use super::contents::Contents;

const R_X86_64_64: usize = 1;
const R_X86_64_PC32: usize = 2;
const R_X86_64_PLT32: usize = 4;
const R_X86_64_GOTPCREL: usize = 9;
const R_X86_64_TPOFF32: usize = 23;
const R_X86_64_GOTPCRELX: usize = 41;
const R_X86_64_REX_GOTPCRELX: usize = 42;

/// The opcodes that load from an address, and that load the address itself.
const MOV: u8 = 0x8b;
const LEA: u8 = 0x8d;

/// Opens the name of everything that the runtime exports.
const RUNTIME_PREFIX: &str = "onefile_";

const FRAMES_OWNER: &str = "eh_frame";

struct Linker<'a> {
    object: &'a Object<'a>,
    /// What the runtime exports, by its name without the prefix.
    runtime: BTreeMap<&'a str, &'a Symbol<'a>>,
    /// The section to take in the place of another.
    replacements: BTreeMap<usize, usize>,
    image: Image<'a>,
    contents: Contents,
    /// The function whose references are being followed, to which constants are charged.
    owner: &'a str,
    /// By section and the piece's start in it.
    placed: BTreeMap<(usize, usize), Place>,
    /// Placed sections whose references have not been followed yet, with their owners.
    pending: Vec<(&'a Section<'a>, Place, &'a str)>,
    /// Where each address is stored, for code that loads it from the global offset table.
    slots: BTreeMap<Address<'a>, Place>,
    refused: BTreeSet<&'a str>,
}

/// The program, whose entry point is the start of `Block::Code`.
pub fn link<'a>(object: &'a Object<'a>) -> Result<(Image<'a>, Contents), String> {
    let exported = |symbol: &'a Symbol| Some((symbol.name.strip_prefix(RUNTIME_PREFIX)?, symbol));
    let defined = (object.symbols.iter()).filter(|symbol| symbol.section.is_some());
    let mut linker = Linker {
        object,
        runtime: defined.filter_map(exported).collect(),
        replacements: replacements::replacements(object),
        image: Image::default(),
        contents: Contents::default(),
        owner: "",
        placed: BTreeMap::new(),
        pending: Vec::new(),
        slots: BTreeMap::new(),
        refused: BTreeSet::new(),
    };
    let start = *(linker.runtime.get("start")).ok_or("rustc's output has no entry point")?;
    linker.address_of(start, 0)?;
    linker.add_constructors()?;
    linker.follow_pending()?;
    linker.add_frames()?;
    if !linker.refused.is_empty() {
        return Err(imports::refusal(&linker.refused));
    }
    linker.image.close();
    Ok((linker.image, linker.contents))
}

impl<'a> Linker<'a> {
    fn follow_pending(&mut self) -> Result<(), String> {
        while let Some((section, start, owner)) = self.pending.pop() {
            self.owner = owner;
            for &relocation in &section.relocations {
                self.follow(relocation, start)?;
            }
        }
        Ok(())
    }

    /// Adds the unwinder's table, if the program has one, and all that it leads to.
    fn add_frames(&mut self) -> Result<(), String> {
        let mut frames = Frames::default();
        loop {
            let is_linked = |section| self.placed.contains_key(&(section, 0));
            let references = frames.extend(self.object, is_linked);
            if references.is_empty() {
                break;
            }
            self.owner = FRAMES_OWNER;
            for Relocation { symbol, addend, .. } in references {
                self.address_of(&self.object.symbols[symbol], addend)?;
            }
            self.follow_pending()?;
        }
        if !frames.bytes.is_empty() {
            let start = (self.image).append(Block::Frames, &frames.bytes, frames.size(), 8);
            self.contents.add(FRAMES_OWNER, &frames.bytes);
            for relocation in frames.relocations {
                self.follow(relocation, start)?;
            }
        }
        Ok(())
    }

    fn add_constructors(&mut self) -> Result<(), String> {
        let Object { sections, symbols } = self.object;
        let lists = sections.iter().filter(|section| section.is_constructors());
        for entry in lists.flat_map(|list| &list.relocations) {
            let symbol = &symbols[entry.symbol];
            // One that refers to nothing does nothing, as that of `std` when no argument is read.
            let section = symbol.section.and_then(|index| sections.get(index));
            if section.is_some_and(|section| !section.relocations.is_empty()) {
                let function = self.address_of(symbol, entry.addend)?;
                self.image.constructors.push(function);
            }
        }
        Ok(())
    }

    /// Resolves one reference of the section that was placed at `start`.
    fn follow(&mut self, relocation: Relocation, start: Place) -> Result<(), String> {
        let Relocation { kind, addend, .. } = relocation;
        let symbol = &self.object.symbols[relocation.symbol];
        let offset = start.offset + relocation.offset;
        let place = Place { offset, ..start };
        let (form, address) = match kind {
            R_X86_64_64 => (Form::Absolute, self.address_of(symbol, addend)?),
            R_X86_64_PC32 | R_X86_64_PLT32 => (Form::Relative, self.address_of(symbol, addend)?),
            R_X86_64_TPOFF32 => (Form::InThread, self.address_of(symbol, addend)?),
            R_X86_64_GOTPCREL | R_X86_64_GOTPCRELX | R_X86_64_REX_GOTPCRELX => {
                (Form::Relative, self.load(symbol, place)?.plus(addend))
            }
            _ => {
                return Err(format!(
                    "`{}` is referred to by ELF relocation {kind}, which is not supported",
                    symbol.name
                ))
            }
        };
        self.image.holes.push(Hole {
            place,
            form,
            address,
        });
        Ok(())
    }

    fn address_of(&mut self, symbol: &'a Symbol, addend: i64) -> Result<Address<'a>, String> {
        let Some(index) = symbol.section else {
            return match self.runtime.get(symbol.name) {
                Some(stand_in) => self.address_of(stand_in, addend),
                None => Ok(self.import(symbol).plus(addend)),
            };
        };
        let index = *self.replacements.get(&index).unwrap_or(&index);
        let section = (self.object.sections.get(index))
            .ok_or_else(|| format!("`{}` is in no section", symbol.name))?;
        let offset = symbol.offset as i64 + addend;
        let (start, end) = match symbol.is_section {
            true => section.piece_at(offset as usize),
            false => section.piece_at(symbol.offset),
        };
        let place = *self.placed.entry((index, start)).or_insert_with(|| {
            let bytes = section.bytes.get(start..end).unwrap_or_default();
            let place =
                (self.image).append(block_for(section), bytes, end - start, section.alignment);
            let owner = match section.is_executable() {
                true => section.name,
                false => self.owner,
            };
            self.contents.add(owner, bytes);
            self.pending.push((section, place, owner));
            place
        });
        Ok(Address::from(place).plus(offset - start as i64))
    }

    fn import(&mut self, symbol: &'a Symbol) -> Address<'a> {
        let base = match symbol.name {
            "onefile_thread_locals_start" => Base::Block(self.occupied(Block::ThreadData)),
            "onefile_thread_locals_end" => Base::EndOf(self.occupied(Block::ThreadZeros)),
            "onefile_frames" => Base::Block(Block::Frames),
            name if imports::is_variable(name) => Base::Variable(name),
            name if imports::is_function(name) => Base::Function(name),
            // `std` asks weakly for new functions, and does without those that are absent.
            name => {
                self.refused.extend((!symbol.is_weak).then_some(name));
                Base::Null
            }
        };
        Address { base, offset: 0 }
    }

    /// The judge's linker might drop an empty block.
    fn occupied(&mut self, block: Block) -> Block {
        self.image.append(block, &[], 1, 1).block
    }

    /// What the hole at `place` should lead to, in an instruction that reads the symbol's address
    /// from the global offset table. A `mov` can compute it instead, and the rest get a slot.
    fn load(&mut self, symbol: &'a Symbol, place: Place) -> Result<Address<'a>, String> {
        let address = self.address_of(symbol, 0)?;
        let offset = place.offset - 2;
        let opcode = &mut self.image.bytes_from(Place { offset, ..place })[0];
        if *opcode == MOV && matches!(address.base, Base::Block(_) | Base::Function(_)) {
            *opcode = LEA;
            return Ok(address);
        }
        let slot = self.slots.entry(address).or_insert_with(|| {
            let (place, form) = (self.image.append(Block::Data, &[], 8, 8), Form::Absolute);
            self.image.holes.push(Hole {
                place,
                form,
                address,
            });
            place
        });
        Ok(Address::from(*slot))
    }
}

fn block_for(section: &Section) -> Block {
    match (section.is_per_thread(), section.is_zeros()) {
        (true, true) => Block::ThreadZeros,
        (true, false) => Block::ThreadData,
        (false, true) => Block::Zeros,
        (false, false) if section.is_writable() => Block::Data,
        (false, false) if section.is_executable() => Block::Code,
        (false, false) => Block::Constants,
    }
}

#[cfg(all(test, target_arch = "x86_64", target_os = "linux"))]
mod tests;
