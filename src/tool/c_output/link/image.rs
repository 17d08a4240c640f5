//! A linked program: a few blocks of bytes, and the holes that the judge's linker must fill.
//!
//! Every hole takes space in the file, so the layout needs few. Instructions, constants and a
//! jump to each function of the C library share one block, within which all distances are known:
//!
//! ```text
//! Code:  | instructions | constants | frames | jmp *read | jmp *write | ...
//! ```

use std::collections::BTreeSet;

/// The size of `jmp *NAME@GOTPCREL(%rip)`.
const JUMP_BYTES: usize = 6;

/// The blocks differ in what the program may do with them, so they cannot be one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Block {
    Code,
    /// Those that hold no address. They compress better apart, and end up after the code.
    Constants,
    /// The unwinder's table, which ends up after the constants.
    Frames,
    Data,
    Zeros,
    ThreadData,
    ThreadZeros,
}

impl Block {
    pub const ALL: [Block; 7] = [
        Block::Code,
        Block::Constants,
        Block::Frames,
        Block::Data,
        Block::Zeros,
        Block::ThreadData,
        Block::ThreadZeros,
    ];

    pub fn is_zeros(self) -> bool {
        matches!(self, Block::Zeros | Block::ThreadZeros)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub block: Block,
    pub offset: usize,
}

/// What an address is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Base<'a> {
    Block(Block),
    EndOf(Block),
    /// Of the C library.
    Function(&'a str),
    Variable(&'a str),
    /// An optional function that is taken to be absent.
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address<'a> {
    pub base: Base<'a>,
    pub offset: i64,
}

impl Address<'_> {
    pub fn plus(mut self, offset: i64) -> Self {
        self.offset += offset;
        self
    }
}

impl From<Place> for Address<'_> {
    fn from(place: Place) -> Self {
        Address {
            base: Base::Block(place.block),
            offset: place.offset as i64,
        }
    }
}

/// How an address is written into a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// All 64 bits.
    Absolute,
    /// 32 bits, counted from the hole.
    Relative,
    /// 32 bits, counted from the thread pointer.
    InThread,
}

pub struct Hole<'a> {
    pub place: Place,
    pub form: Form,
    pub address: Address<'a>,
}

#[derive(Default)]
pub struct Contents {
    /// Empty in a block of zeros.
    pub bytes: Vec<u8>,
    pub size: usize,
    /// 0 for a block that nothing was added to.
    pub alignment: usize,
}

#[derive(Default)]
pub struct Image<'a> {
    blocks: [Contents; Block::ALL.len()],
    pub holes: Vec<Hole<'a>>,
    /// The C library's, in the order of their jumps.
    pub functions: Vec<&'a str>,
    /// What to call before `main`, in `Block::Code`.
    pub constructors: Vec<Address<'a>>,
    /// Whether the code ends in a table for the unwinder.
    pub has_frames: bool,
}

impl<'a> Image<'a> {
    pub fn contents(&self, block: Block) -> &Contents {
        &self.blocks[block as usize]
    }

    /// Adds `size` bytes to a block: `bytes`, and then zeros.
    pub fn append(&mut self, block: Block, bytes: &[u8], size: usize, alignment: usize) -> Place {
        let contents = &mut self.blocks[block as usize];
        let offset = contents.size.next_multiple_of(alignment);
        contents.size = offset + size;
        contents.alignment = contents.alignment.max(alignment);
        if !block.is_zeros() {
            contents.bytes.resize(contents.size, 0);
            contents.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
        }
        Place { block, offset }
    }

    pub fn bytes_from(&mut self, place: Place) -> &mut [u8] {
        &mut self.blocks[place.block as usize].bytes[place.offset..]
    }

    /// Completes the layout, and fills every hole whose value is then known.
    pub fn close(&mut self) {
        self.has_frames = self.contents(Block::Frames).size > 0;
        let moved =
            [Block::Constants, Block::Frames].map(|block| (block, self.move_to_code(block)));
        let start_of = |block| {
            let found = moved.iter().find(|(old, _)| *old == block);
            found.map_or(Place { block, offset: 0 }, |&(_, place)| place)
        };
        let called = (self.holes.iter()).filter_map(|hole| match hole.address.base {
            Base::Function(name) => Some(name),
            _ => None,
        });
        self.functions = called.collect::<BTreeSet<_>>().into_iter().collect();

        for mut hole in std::mem::take(&mut self.holes) {
            let start = start_of(hole.place.block);
            hole.place.block = start.block;
            hole.place.offset += start.offset;
            let end_of = |block| Address::from(self.end_of(block));
            let base = match hole.address.base {
                Base::Block(block) => start_of(block).into(),
                Base::EndOf(block) => end_of(block),
                Base::Function(name) => {
                    let index = self.functions.partition_point(|&other| other < name);
                    end_of(Block::Code).plus((index * JUMP_BYTES) as i64)
                }
                base => Address { base, offset: 0 },
            };
            hole.address = base.plus(hole.address.offset);
            self.fill_or_keep(hole);
        }
    }

    fn move_to_code(&mut self, block: Block) -> Place {
        let Contents {
            bytes,
            size,
            alignment,
        } = std::mem::take(&mut self.blocks[block as usize]);
        self.append(Block::Code, &bytes, size, alignment.max(1))
    }

    fn end_of(&self, block: Block) -> Place {
        let offset = self.contents(block).size;
        Place { block, offset }
    }

    fn fill_or_keep(&mut self, hole: Hole<'a>) {
        match (hole.form, hole.address.base) {
            (Form::Relative, Base::Block(block)) if block == hole.place.block => {
                let distance = (hole.address.offset - hole.place.offset as i64) as i32;
                self.bytes_from(hole.place)[..4].copy_from_slice(&distance.to_le_bytes());
            }
            // The hole holds zeros already. A call is never made, since its caller checks first.
            (_, Base::Null) => {}
            _ => self.holes.push(hole),
        }
    }
}
