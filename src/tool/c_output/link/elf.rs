//! Reads the sections, symbols and relocations of an x86-64 ELF object file.
//!
//! The offsets are those of the System V ABI's `Elf64_Ehdr`, `Elf64_Shdr`, `Elf64_Sym` and
//! `Elf64_Rela`.

const MAGIC_64_BIT_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
const SECTION_HEADER_BYTES: usize = 64;
const SYMBOL_BYTES: usize = 24;
const RELOCATION_BYTES: usize = 24;

const SHT_SYMTAB: usize = 2;
const SHT_RELA: usize = 4;
const SHT_NOBITS: usize = 8;
const SHT_INIT_ARRAY: usize = 14;

const SHF_WRITE: usize = 0x1;
const SHF_EXECINSTR: usize = 0x4;
const SHF_MERGE: usize = 0x10;
const SHF_STRINGS: usize = 0x20;
const SHF_TLS: usize = 0x400;

const STB_WEAK: usize = 2;
const STT_SECTION: usize = 3;

pub struct Object<'a> {
    pub sections: Vec<Section<'a>>,
    pub symbols: Vec<Symbol<'a>>,
}

pub struct Section<'a> {
    pub name: &'a str,
    /// Empty for a section of zeros, whatever its size.
    pub bytes: &'a [u8],
    pub size: usize,
    pub alignment: usize,
    pub relocations: Vec<Relocation>,
    kind: usize,
    flags: usize,
    link: usize,
    info: usize,
    entry_size: usize,
}

pub struct Symbol<'a> {
    pub name: &'a str,
    /// `None` for a symbol that the object only asks for.
    pub section: Option<usize>,
    pub offset: usize,
    pub is_weak: bool,
    /// It stands for its section's start, and the addend picks the place.
    pub is_section: bool,
}

/// A hole in a section, to be filled from a symbol's address.
#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: usize,
    pub kind: usize,
    pub symbol: usize,
    pub addend: i64,
}

impl<'a> Object<'a> {
    /// `None` if the file is not such an object, or has more sections than the header can count.
    pub fn parse(file: &'a [u8]) -> Option<Object<'a>> {
        file.strip_prefix(MAGIC_64_BIT_LITTLE_ENDIAN)?;
        let headers = file.get(number(file, 0x28, 8)?..)?;
        let header_of_names = headers.get(number(file, 0x3e, 2)? * SECTION_HEADER_BYTES..)?;
        let section_names = file.get(number(header_of_names, 24, 8)?..)?;
        let mut sections: Vec<Section> = headers
            .chunks_exact(SECTION_HEADER_BYTES)
            .take(number(file, 0x3c, 2)?)
            .map(|header| Section::parse(header, file, section_names))
            .collect::<Option<_>>()?;

        let table = sections.iter().find(|table| table.kind == SHT_SYMTAB)?;
        let names = sections.get(table.link)?.bytes;
        let symbols = (table.bytes.chunks_exact(SYMBOL_BYTES))
            .map(|entry| Symbol::parse(entry, names))
            .collect::<Option<_>>()?;

        for index in 0..sections.len() {
            let Section {
                kind, info, bytes, ..
            } = sections[index];
            if kind == SHT_RELA {
                let entries = bytes.chunks_exact(RELOCATION_BYTES);
                sections.get_mut(info)?.relocations =
                    entries.map(Relocation::parse).collect::<Option<_>>()?;
            }
        }
        Some(Object { sections, symbols })
    }
}

impl<'a> Section<'a> {
    fn parse(header: &[u8], file: &'a [u8], names: &'a [u8]) -> Option<Section<'a>> {
        let (kind, size) = (number(header, 4, 4)?, number(header, 32, 8)?);
        let bytes = match kind {
            SHT_NOBITS => &[],
            _ => file.get(number(header, 24, 8)?..)?.get(..size)?,
        };
        Some(Section {
            name: text(names, number(header, 0, 4)?)?,
            bytes,
            size,
            alignment: number(header, 48, 8)?.max(1),
            relocations: Vec::new(),
            kind,
            flags: number(header, 8, 8)?,
            link: number(header, 40, 4)?,
            info: number(header, 44, 4)?,
            entry_size: number(header, 56, 8)?,
        })
    }

    pub fn is_writable(&self) -> bool {
        self.flags & SHF_WRITE != 0
    }

    pub fn is_executable(&self) -> bool {
        self.flags & SHF_EXECINSTR != 0
    }

    pub fn is_zeros(&self) -> bool {
        self.kind == SHT_NOBITS
    }

    pub fn is_per_thread(&self) -> bool {
        self.flags & SHF_TLS != 0
    }

    /// Whether it lists functions to call before `main`.
    pub fn is_constructors(&self) -> bool {
        self.kind == SHT_INIT_ARRAY
    }

    /// The start and end of what must be kept to keep the byte at `offset`. That is the whole
    /// section, unless it is a pool of unrelated strings or constants.
    pub fn piece_at(&self, offset: usize) -> (usize, usize) {
        if self.flags & SHF_MERGE == 0 {
            return (0, self.size);
        }
        let start = offset - offset % self.entry_size;
        let mut entries = 1;
        if self.flags & SHF_STRINGS != 0 {
            let characters = self.bytes[start..].chunks(self.entry_size);
            entries += characters
                .take_while(|character| character.iter().any(|&byte| byte != 0))
                .count();
        }
        (start, self.size.min(start + entries * self.entry_size))
    }
}

impl<'a> Symbol<'a> {
    fn parse(entry: &[u8], names: &'a [u8]) -> Option<Symbol<'a>> {
        let info = number(entry, 4, 1)?;
        Some(Symbol {
            name: text(names, number(entry, 0, 4)?)?,
            section: Some(number(entry, 6, 2)?).filter(|&section| section != 0),
            offset: number(entry, 8, 8)?,
            is_weak: info >> 4 == STB_WEAK,
            is_section: info & 0xf == STT_SECTION,
        })
    }
}

impl Relocation {
    fn parse(entry: &[u8]) -> Option<Relocation> {
        Some(Relocation {
            offset: number(entry, 0, 8)?,
            kind: number(entry, 8, 4)?,
            symbol: number(entry, 12, 4)?,
            addend: i64::from_le_bytes(entry.get(16..)?.try_into().ok()?),
        })
    }
}

fn text(bytes: &[u8], start: usize) -> Option<&str> {
    let text = bytes.get(start..)?.split(|&byte| byte == 0).next()?;
    std::str::from_utf8(text).ok()
}

/// The little-endian number of `width` bytes at `offset`.
fn number(bytes: &[u8], offset: usize, width: usize) -> Option<usize> {
    let mut padded = [0; 8];
    padded[..width].copy_from_slice(bytes.get(offset..offset + width)?);
    u64::from_le_bytes(padded).try_into().ok()
}
