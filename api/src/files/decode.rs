//! From bytes to text, whatever program saved them.

use std::{borrow::Cow, ops::Range};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::{FileError, MAX_BYTES};

/// How much the detector reads past the first byte that is not ASCII. It takes seconds over a large file.
const SAMPLE_BYTES: usize = 1 << 16;
const NOT_TEXT: [(&[u8], &str); 6] = [
    (b"\xD0\xCF\x11\xE0", "an old Office or Hangul file (xls, doc, hwp) or a workbook with a password"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "a rich-text document"),
    (b"\x89PNG", "an image"),
    (b"\xFF\xD8\xFF", "an image"),
];

/// Every line end becomes `\n`.
pub(super) fn decode(bytes: Vec<u8>) -> Result<String, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLarge);
    }
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(FileError::Unsupported((*kind).to_owned()));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(&bytes) + SAMPLE_BYTES)];
    detector.feed(sample, sample.len() == bytes.len());
    let encoding = unmarked_utf_16(&bytes).unwrap_or(detector.guess(Some(b"kr"), Utf8Detection::Allow));
    let (mut text, is_malformed) = match encoding.decode(&bytes) {
        (Cow::Owned(text), _, is_malformed) => (text, is_malformed),
        // They are UTF-8 already, and a copy would double what a large file takes.
        (Cow::Borrowed(_), ..) => (String::from_utf8(bytes).unwrap_or_default(), false),
    };
    let content = content_of(&text);
    text.truncate(content.end);
    text.drain(..content.start);
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    match if is_malformed { text.find('\u{FFFD}') } else { text.find('\0') } {
        Some(fault) => Err(FileError::Encoding { line: 1 + text[..fault].matches('\n').count() }),
        None if text.trim().is_empty() => Err(FileError::Empty),
        None => Ok(text),
    }
}

/// The part of a text that is inside what tools put around it.
fn content_of(text: &str) -> Range<usize> {
    // Some tools add a byte-order mark to a file that has one, and DOS ends a file with a mark of its own.
    let bare = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    // A code fence comes along when text is copied from a chat. Lines keep their numbers without it.
    let fenced =
        bare.strip_prefix("```").and_then(|text| text[text.find(['\r', '\n'])?..].trim_end().strip_suffix("```"));
    let content = fenced.unwrap_or(bare);
    let start = content.as_ptr().addr() - text.as_ptr().addr();
    start..start + content.len()
}

/// The detector knows no UTF-16. Separators and line ends are ASCII, which there has a zero byte on one side.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let ascii = |read: fn([u8; 2]) -> u16| units.iter().filter(|&&unit| matches!(read(unit), 9..=126)).count();
    let (little, big) = (ascii(u16::from_le_bytes), ascii(u16::from_be_bytes));
    let enough = little.max(big) * 16 > units.len() && bytes.len().is_multiple_of(2);
    enough.then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}
