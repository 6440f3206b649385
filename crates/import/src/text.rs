//! Bytes to text, and the name of whatever else they are.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The detector takes 120 ms a megabyte, and has long made up its mind by this many bytes.
const EVIDENCE_BYTES: usize = 1 << 17;

/// The text, or a sentence's end that says why there is none.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    const SIGNATURES: [(&[u8], &str); 6] = [
        (b"%PDF", "is a PDF. Copy its table and paste it here, or ask for the results as CSV"),
        (b"\x89PNG", "is a picture, not a table of results"),
        (b"\xFF\xD8\xFF", "is a picture, not a table of results"),
        (b"GIF8", "is a picture, not a table of results"),
        (b"\x1F\x8B", "is compressed with gzip. Unpack it first"),
        (b"{\\rtf", "is a word processor's document. Copy its table and paste it here"),
    ];
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(what);
    }
    let text = guess_encoding(bytes).decode(bytes).0;
    not_a_table(&text).map_or_else(|| Ok(text.into_owned()), Err)
}

/// The detector's guess from the words that are not plain ASCII.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut rest, mut allowance) = (bytes, EVIDENCE_BYTES);
    while allowance > 0 {
        let plain = Encoding::ascii_valid_up_to(rest);
        if plain == rest.len() {
            detector.feed(b"", true);
            break;
        }
        // No encoding has such a byte inside a character.
        let is_break = |byte: &u8| *byte < b'0';
        let start = rest[..plain].iter().rposition(is_break).unwrap_or(0).max(plain.saturating_sub(200));
        let end = rest[plain..].iter().position(is_break).map_or(rest.len(), |length| plain + length + 1);
        let word = &rest[start..end.min(start + allowance)];
        detector.feed(word, false);
        allowance -= word.len();
        rest = &rest[end..];
    }
    detector.guess(None, Utf8Detection::Allow)
}

fn not_a_table(text: &str) -> Option<&'static str> {
    let start: String = text.trim_start().chars().take(2000).flat_map(char::to_lowercase).collect();
    let controls = start.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    let is_page =
        ["<!doctype html", "<html", "<head", "<body", "<table"].iter().any(|tag| start.contains(tag));
    let after_brackets = start.trim_start_matches(['[', ' ', '\t', '\r', '\n']);
    if start.is_empty() {
        Some("is empty")
    } else if controls > 2 && controls * 25 > start.len() {
        Some("is a binary file, not text. Save the results as CSV in UTF-8, or as a workbook")
    } else if start.starts_with('<') && is_page {
        Some(
            "is a web page, not a table. Copy the table on the page and paste it here, or use the page's CSV download",
        )
    } else if start.starts_with("<?xml") {
        Some("is XML, not a table. Save the results as CSV or as a workbook")
    } else if after_brackets.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}'])) {
        Some("is JSON, not a table. Download the results as CSV")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn common_encodings_read_back() {
        let samples = [
            (encoding_rs::UTF_8, "Heim;Gast\nGrün-Weiß Erle;Föhre\n"),
            (encoding_rs::WINDOWS_1252, "Heim;Gast\nGrün-Weiß Erle;Föhre\n"),
            (encoding_rs::WINDOWS_1251, "Хозяева;Гости\nСпартак Москва;Динамо Киев\n"),
        ];
        for (encoding, text) in samples {
            assert_eq!(decode(&encoding.encode(text).0).as_deref(), Ok(text));
        }
        let wide: Vec<u8> = "\u{feff}Föhre\t2".encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(decode(&wide).as_deref(), Ok("Föhre\t2"));
    }

    #[test]
    fn what_is_not_a_table_is_named() {
        let samples: [(&[u8], &str); 5] = [
            (b" \n", "empty"),
            (b"%PDF-1.7", "PDF"),
            (b"\n<!DOCTYPE html><p>", "web page"),
            (b"[{\"home\": 1}]", "JSON"),
            (b"\x7fELF\x02\x01\x01\0\0\0\0", "binary"),
        ];
        for (bytes, cause) in samples {
            assert!(decode(bytes).unwrap_err().contains(cause), "{cause}");
        }
        assert!(decode(b"<img src=x>,Oak,1,0").is_ok());
    }
}
