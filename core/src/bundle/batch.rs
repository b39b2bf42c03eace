//! A bundle's content, cut into batches that one thread can hold.

use std::mem;

use super::layout::FileEntry;

/// Small files are grouped up to this size, so that threads seldom have to synchronise.
const BATCH_BYTES: usize = 128 << 10;
const BATCH_FILES: usize = 256;
const SLICE_BYTES: usize = 512 << 10;

/// A whole file, or one slice of a large file.
pub(super) struct Piece<'a> {
    /// The file's position in the listing.
    pub(super) index: usize,
    pub(super) file: &'a FileEntry,
    pub(super) offset: u64,
    pub(super) len: usize,
}

impl Piece<'_> {
    pub(super) fn is_first(&self) -> bool {
        self.offset == 0
    }

    pub(super) fn is_last(&self) -> bool {
        self.offset + self.len as u64 == self.file.size
    }

    pub(super) fn is_whole(&self) -> bool {
        self.is_first() && self.is_last()
    }
}

/// Several whole files, or exactly one slice. Their bytes are stored back to back in a thread's buffer.
#[derive(Default)]
pub(super) struct Batch<'a> {
    pieces: Vec<Piece<'a>>,
    len: usize,
}

impl<'a> Batch<'a> {
    /// Divides `files` into batches, in order. A file larger than `whole_bytes` is cut into slices.
    pub(super) fn plan(files: &'a [FileEntry], whole_bytes: usize) -> Vec<Self> {
        let mut batches = Vec::new();
        let mut open = Self::default();
        for (index, file) in files.iter().enumerate() {
            let size = usize::try_from(file.size).unwrap_or(usize::MAX);
            if !open.pieces.is_empty()
                && (open.len.saturating_add(size) > BATCH_BYTES || open.pieces.len() == BATCH_FILES)
            {
                batches.push(mem::take(&mut open));
            }
            if size <= whole_bytes {
                open.pieces.push(Piece { index, file, offset: 0, len: size });
                open.len += size;
                continue;
            }
            batches.extend((0..size).step_by(SLICE_BYTES).map(|offset| {
                let len = SLICE_BYTES.min(size - offset);
                Self { pieces: vec![Piece { index, file, offset: offset as u64, len }], len }
            }));
        }
        batches.extend((!open.pieces.is_empty()).then_some(open));
        batches
    }

    pub(super) fn len(&self) -> u64 {
        self.len as u64
    }

    /// Each piece, with the part of `buffer` that its bytes go into.
    pub(super) fn slots<'b>(&'b self, buffer: &'b mut Vec<u8>) -> impl Iterator<Item = (&'b Piece<'a>, &'b mut [u8])> {
        if buffer.len() < self.len {
            *buffer = vec![0; self.len];
        }
        let mut rest = buffer.as_mut_slice();
        self.pieces.iter().map_while(move |piece| Some((piece, rest.split_off_mut(..piece.len)?)))
    }

    /// Each piece with its bytes, once the slots are filled.
    pub(super) fn contents<'b>(&'b self, mut buffer: &'b [u8]) -> impl Iterator<Item = (&'b Piece<'a>, &'b [u8])> {
        self.pieces.iter().map(move |piece| (piece, buffer.split_off(..piece.len).expect("the slots were filled")))
    }
}
