//! From bytes to text, whatever program saved them.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{FileError, MAX_BYTES};

const NOT_TEXT: [(&[u8], &str); 9] = [
    (b"\xD0\xCF\x11\xE0", "an old Office or Hangul file (xls, doc, hwp) or a workbook with a password"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "a rich-text document"),
    (b"\x89PNG", "an image"),
    (b"\xFF\xD8\xFF", "an image"),
    (b"\xFF\xFE\0\0", "text in UTF-32"),
    (b"\0\0\xFE\xFF", "text in UTF-32"),
];

/// Reads UTF-8, UTF-16 or CP949, with or without a byte-order mark. Every line end becomes `\n`.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    if bytes.len() > MAX_BYTES {
        return Err(FileError::TooLarge);
    }
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(FileError::Unsupported((*kind).to_owned()));
    }
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => strictly(encoding, &bytes[mark..]),
        None => guess(bytes),
    };
    let text = tidy(text.map_err(|line| FileError::Encoding { line })?);
    if let Some(position) = text.find('\0') {
        return Err(FileError::Encoding { line: lines_in(&text[..position]) });
    }
    let text = inside_fence(&text).map(|inside| Cow::Owned(inside.to_owned())).unwrap_or(text);
    if text.trim().is_empty() { Err(FileError::Empty) } else { Ok(text) }
}

/// A code fence comes along when text is copied from a chat. Lines keep their numbers without it.
fn inside_fence(text: &str) -> Option<&str> {
    let opened = text.strip_prefix("```")?;
    opened[opened.find('\n')?..].trim_end().strip_suffix("```")
}

/// The text, or the line of the first fault.
type Decoded<'a> = Result<Cow<'a, str>, usize>;

fn guess(bytes: &[u8]) -> Decoded<'_> {
    if let Some(encoding) = utf_16(bytes) {
        return strictly(encoding, bytes);
    }
    // Whichever encoding holds out longer was meant, so its fault is the one to report.
    strictly(UTF_8, bytes).or_else(|line| match strictly(EUC_KR, bytes) {
        Ok(text) if is_korean(bytes) => Ok(text),
        Ok(_) => Err(line),
        Err(other) => Err(line.max(other)),
    })
}

fn strictly<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Decoded<'a> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let (mut rest, mut good) = (bytes, String::new());
        loop {
            good.reserve(1 << 16);
            match decoder.decode_to_string_without_replacement(rest, &mut good, true) {
                (DecoderResult::OutputFull, read) => rest = &rest[read..],
                _ => return lines_in(&good),
            }
        }
    })
}

fn lines_in(text: &str) -> usize {
    1 + text.matches('\n').count().max(text.matches('\r').count())
}

/// Separators and line ends are ASCII, which in UTF-16 has a zero byte on one side. No other encoding has zeros.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(4096)].as_chunks::<2>().0;
    let ascii = |read: fn([u8; 2]) -> u16| units.iter().filter(|&&unit| matches!(read(unit), 9..=126)).count();
    let (little, big) = (ascii(u16::from_le_bytes), ascii(u16::from_be_bytes));
    let enough = little.max(big) * 16 > units.len() && bytes.len().is_multiple_of(2);
    enough.then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

/// Western and Japanese encodings often pass for CP949, but as its rare syllables and hanja, not as everyday Hangul.
fn is_korean(bytes: &[u8]) -> bool {
    let (mut everyday, mut rare) = (0, 0);
    let mut rest = bytes.iter();
    while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
        match (lead, rest.next()) {
            (0xA1..=0xC8, Some(0xA1..)) => everyday += 1,
            _ => rare += 1,
        }
    }
    everyday >= rare
}

fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    // Tools that add a byte-order mark to a file that has one, and DOS's end-of-file mark.
    let body = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    if body.len() == text.len() && !body.contains('\r') {
        return text;
    }
    let mut tidied = String::with_capacity(body.len());
    let mut rest = body;
    while let Some((line, after)) = rest.split_once('\r') {
        tidied.push_str(line);
        tidied.push('\n');
        rest = after.strip_prefix('\n').or_else(|| after.strip_prefix("\r\n")).unwrap_or(after);
    }
    tidied.push_str(rest);
    tidied.into()
}
