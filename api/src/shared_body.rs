//! Bytes that are built once and shared by all their readers, with their checksum and their compressed form.

use std::{io::Write, sync::Arc};

use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use tokio::sync::OnceCell;

use crate::{
    error::{Error, Result},
    workers::Workers,
};

/// Up to this size, compressing takes about as long as handing the work to another thread.
const COMPRESSED_IN_PLACE: usize = 8 << 10;
/// The levels above this take much longer and save little. What is compressed in place is mostly for one reader, and gets
/// the quickest.
const LEVEL: Compression = Compression::new(4);

/// The body of an answer. Clones share it, so a cache can hand it to any number of readers.
#[derive(Clone, Default)]
pub struct SharedBody(Arc<Forms>);

#[derive(Default)]
struct Forms {
    plain: Bytes,
    checksum: u32,
    gzip: OnceCell<Bytes>,
}

impl SharedBody {
    pub fn plain(&self) -> &Bytes {
        &self.0.plain
    }

    /// What its `ETag` is made of.
    pub fn checksum(&self) -> u32 {
        self.0.checksum
    }

    /// The first reader to ask has it compressed, and the others wait for that. It fails if `lane` is full.
    pub async fn gzip(&self, lane: &Workers) -> Result<Bytes> {
        let compressed = self.0.gzip.get_or_try_init(async || match self.plain().clone() {
            plain if plain.len() <= COMPRESSED_IN_PLACE => compress(&plain, Compression::fast()),
            plain => lane.run(move || compress(&plain, LEVEL)).await?,
        });
        compressed.await.cloned()
    }
}

fn compress(plain: &[u8], level: Compression) -> Result<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(plain).and_then(|()| encoder.finish()).map(trimmed).map_err(Error::internal)
}

/// Without spare capacity, actix sends bytes as they are and does not grow the connection's buffer for them.
fn trimmed(bytes: Vec<u8>) -> Bytes {
    bytes.into_boxed_slice().into()
}

impl From<Bytes> for SharedBody {
    fn from(plain: Bytes) -> Self {
        Self(Arc::new(Forms { checksum: crc32fast::hash(&plain), plain, gzip: OnceCell::new() }))
    }
}

impl From<Vec<u8>> for SharedBody {
    fn from(plain: Vec<u8>) -> Self {
        trimmed(plain).into()
    }
}

impl From<String> for SharedBody {
    fn from(plain: String) -> Self {
        plain.into_bytes().into()
    }
}

#[cfg(test)]
mod tests {
    use super::{COMPRESSED_IN_PLACE, SharedBody};
    use crate::workers::Workers;

    #[tokio::test]
    async fn a_large_body_is_compressed_once_and_only_in_the_lane() {
        let (open, full) = (Workers::new(1, 1), Workers::new(1, 0));
        let body = SharedBody::from(vec![b'a'; COMPRESSED_IN_PLACE + 1]);
        assert!(body.gzip(&full).await.is_err());
        let first = body.gzip(&open).await.unwrap();
        assert_eq!(body.clone().gzip(&full).await.unwrap().as_ptr(), first.as_ptr());
    }
}
