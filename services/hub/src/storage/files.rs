//! Content, in a folder or in S3, under its hash. What is there never changes, and is checked whenever it is read.

use std::io;
use std::path::Path;
use std::sync::Arc;

use axum::body::Bytes;
use clawmark::exchange::Sha256Hex;
use clawmark_host::{Attempt, Fault};
use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::buffered::BufWriter;
use object_store::local::LocalFileSystem;
use object_store::{ObjectStore, ObjectStoreExt};
use sha2::{Digest as _, Sha256};
use tokio::sync::Semaphore;
use tokio_util::io::ReaderStream;

use super::{Location, create_private, s3};

/// S3 takes no smaller part. A writer holds three.
const PART_BYTES: usize = 5 << 20;
const WRITERS: usize = 4;

pub(crate) type Pieces = BoxStream<'static, io::Result<Bytes>>;

pub(crate) struct Files {
    store: Arc<dyn ObjectStore>,
    writers: Semaphore,
}

impl Files {
    pub(crate) fn open(location: &Location) -> Result<Self, Fault> {
        match (location.folder_of_files(), location.files.as_deref().and_then(|place| place.strip_prefix("s3://"))) {
            (Some(folder), _) => Self::in_folder(&create_private(folder)?),
            (None, Some(place)) => s3::open(place).map(Self::new),
            (None, None) => Err(Fault::new("files are kept in a folder, or at s3://BUCKET", "Name one of those.")),
        }
    }

    pub(super) fn in_folder(folder: &Path) -> Result<Self, Fault> {
        Ok(Self::new(LocalFileSystem::new_with_prefix(folder).or_cannot("use the folder of files")?.with_fsync(true)))
    }

    fn new(store: impl ObjectStore) -> Self {
        Self { store: Arc::new(store), writers: Semaphore::new(WRITERS) }
    }

    /// Finds a wrong bucket or wrong credentials before an agent does.
    pub(crate) async fn check(&self) -> Result<(), Fault> {
        let unusable = |action, cause: object_store::Error| Fault {
            hint: Some(s3::ADVICE.to_owned()),
            ..Fault::of_io(action, &cause)
        };
        let mark = "in-use".into();
        self.store.put(&mark, "Clawmark\n".into()).await.map_err(|cause| unusable("write to the file store", cause))?;
        self.store.get(&mark).await.map(drop).map_err(|cause| unusable("read from the file store", cause))
    }

    /// Stores a local file whose hash the caller has checked. Storing it again mends a copy that was damaged.
    ///
    /// Dropped half way, this leaves its parts in S3, unseen and paid for.
    pub(crate) async fn put_file(&self, sha256: Sha256Hex, file: &Path) -> Result<(), Fault> {
        let file = tokio::fs::File::open(file).await.or_cannot("read an upload")?;
        self.put(sha256, ReaderStream::with_capacity(file, 256 << 10).boxed()).await
    }

    /// The content appears whole or not at all.
    pub(super) async fn put(&self, sha256: Sha256Hex, mut pieces: Pieces) -> Result<(), Fault> {
        let _turn = self.writers.acquire().await;
        let mut writer =
            BufWriter::with_capacity(Arc::clone(&self.store), name(sha256), PART_BYTES).with_max_concurrency(2);
        while let Some(piece) = pieces.next().await {
            if let Err(cause) = async { Ok::<_, io::Error>(writer.put(piece?).await?) }.await {
                let _ = writer.abort().await;
                return Err(Fault::of_io("store a file", &cause));
            }
        }
        tokio::io::AsyncWriteExt::shutdown(&mut writer).await.map_err(|cause| Fault::of_io("store a file", &cause))
    }

    /// Its size and its pieces. Content that no longer has its hash ends in an error, in place of its last piece.
    pub(crate) async fn get(&self, sha256: Sha256Hex) -> Result<Option<(u64, Pieces)>, Fault> {
        let found = match self.store.get(&name(sha256)).await {
            Err(object_store::Error::NotFound { .. }) => return Ok(None),
            found => found.map_err(|cause| Fault::of_io("read a stored file", &cause))?,
        };
        let size = found.meta.size;
        // With no last piece to withhold, a reply could not break off.
        if size == 0 && sha256.0 != clawmark::Digest::of([]) {
            return Err(Fault::new(format!("the stored file {sha256} is damaged"), "Have it uploaded again."));
        }
        let check = move |(mut pieces, mut hasher, held): (Pieces, Sha256, Option<Bytes>)| async move {
            let Some(held) = held else { return Ok(None) };
            let next = pieces.try_next().await.inspect_err(|cause| {
                tracing::error!(%sha256, error = %Fault::of_io("read a stored file", cause), "a download broke off");
            })?;
            match &next {
                Some(piece) => hasher.update(piece),
                None if hasher.clone().finalize()[..] == sha256.0.as_bytes()[..] => {}
                None => {
                    tracing::error!(%sha256, "a stored file is damaged");
                    return Err(io::Error::other(format!("the stored file {sha256} is damaged")));
                }
            }
            Ok(Some((held, (pieces, hasher, next))))
        };
        let start = (found.into_stream().map_err(io::Error::from).boxed(), Sha256::new(), Some(Bytes::new()));
        Ok(Some((size, stream::try_unfold(start, check).boxed())))
    }

    /// For content that the database says is there.
    pub(crate) async fn expect(&self, sha256: Sha256Hex) -> Result<(u64, Pieces), Fault> {
        self.get(sha256).await?.ok_or_else(|| {
            Fault::new(format!("the stored file {sha256} is gone"), "Restore it, or have it uploaded again.")
        })
    }
}

fn name(sha256: Sha256Hex) -> object_store::path::Path {
    let hex = sha256.to_string();
    format!("sha256/{}/{hex}", &hex[..2]).into()
}
