//! The one pass over an archive's content: inflate, hash twice, and perhaps write.

use super::Archive;
use super::inflate::{EntryReader, Inflater};
use crate::Work;
use crate::bundle::batch::{Batch, Piece};
use crate::bundle::hashes::{ContentDigests, PartHashers, TreeHasher};
use crate::bundle::layout::total_size;
use crate::fs::StagedFolder;
use crate::report::Halt;
use crate::work::Pipeline;

/// Files up to this size are inflated side by side. It is also the most that a thread holds.
const WHOLE_BYTES: usize = 4 << 20;

#[derive(Default)]
struct Scratch {
    content: Vec<u8>,
    inflater: Inflater,
}

impl Archive<'_> {
    /// Hashes every file. What reaches `staging` is the very bytes that were hashed.
    pub(in crate::bundle) fn digest(
        &self,
        work: Work<'_>,
        mut parts: PartHashers,
        mut staging: Option<&mut StagedFolder>,
    ) -> Result<ContentDigests, Halt> {
        let mut tree = TreeHasher::default();
        let (mut done, total) = (0, total_size(&self.files));
        // A deflate stream cannot be entered midway, so a large file's slices share one reader.
        let (mut large_file, mut large_inflater) = (None, Inflater::default());

        Pipeline::<Batch<'_>, Scratch, Halt>::new()
            .in_order(|batch, scratch| {
                for (piece, slot) in batch.slots(&mut scratch.content).filter(|(piece, _)| !piece.is_whole()) {
                    large_file.take_if(|_| piece.is_first());
                    large_file.get_or_insert_with(|| self.reader(piece)).read(&mut large_inflater, slot)?;
                }
                Ok(())
            })
            .in_parallel(|batch, scratch| {
                let mut whole = batch.slots(&mut scratch.content).filter(|(piece, _)| piece.is_whole());
                whole.try_for_each(|(piece, slot)| self.reader(piece).read(&mut scratch.inflater, slot))
            })
            .in_order(|batch, scratch| {
                tree.update(batch, &scratch.content);
                Ok(())
            })
            .in_order(|batch, scratch| {
                parts.update(batch, &scratch.content);
                Ok(())
            })
            .in_order(|batch, scratch| {
                if let Some(staging) = &mut staging {
                    for (piece, bytes) in batch.contents(&scratch.content) {
                        if piece.is_first() {
                            staging.create(&piece.file.path)?;
                        }
                        staging.append(bytes)?;
                    }
                }
                done += batch.len();
                Ok(work.report(done, total)?)
            })
            .run(work.threads(), &Batch::plan(&self.files, WHOLE_BYTES))?;
        Ok(ContentDigests::new(tree, parts))
    }

    fn reader(&self, piece: &Piece<'_>) -> EntryReader<'_> {
        EntryReader::new(&self.source, &self.files[piece.index].path, &self.stored[piece.index], self.spare_bytes)
    }
}
