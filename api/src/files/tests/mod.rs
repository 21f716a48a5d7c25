mod cells;
mod chats;
mod entrants;
mod fuzzed;
mod limits;
mod properties;
mod tables;

use super::{Choices, Document, FileError, Row, entrants::EntrantList};

fn read_entrants(bytes: &[u8]) -> Result<EntrantList, FileError> {
    super::read_entrants(bytes.into(), &Choices::default())
}

fn read_table(bytes: &[u8], mut visit: impl FnMut(Row) -> Result<(), FileError>) -> Result<(), FileError> {
    Document::open(bytes.into(), None)?.rows(&mut visit)
}

fn utf_16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// The text in every encoding and with every line end that Herald reads.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let encodings = |text: String| {
        let marked = format!("\u{FEFF}{text}");
        [
            utf_16(&text, u16::to_le_bytes),
            utf_16(&text, u16::to_be_bytes),
            utf_16(&marked, u16::to_le_bytes),
            utf_16(&marked, u16::to_be_bytes),
            encoding_rs::EUC_KR.encode(&text).0.into_owned(),
            marked.into_bytes(),
            text.into_bytes(),
        ]
    };
    ["\n", "\r\n", "\r", "\r\r\n"].into_iter().flat_map(|end| encodings(text.replace('\n', end))).collect()
}
