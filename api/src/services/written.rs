//! An answer that has been serialized, to be sent any number of times.

use bytes::Bytes;

#[derive(Clone, Default)]
pub struct Written {
    pub json: Bytes,
    pub checksum: u32,
}

impl From<Vec<u8>> for Written {
    fn from(json: Vec<u8>) -> Self {
        // Without spare capacity, actix sends it as it is and does not grow the connection's buffer for it.
        Self { checksum: crc32fast::hash(&json), json: json.into_boxed_slice().into() }
    }
}
