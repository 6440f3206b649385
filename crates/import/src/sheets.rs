//! A workbook's sheets as text. The page reads a workbook in a worker that it can stop, and this is the form
//! in which the sheets come back and are saved.

const START: &str = "\u{1d}Pennant sheets";
const SHEET: char = '\u{1d}';

/// Whether the bytes are a zip or an OLE file, as xlsx, ods and xls are.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

/// Packs sheets, each a name and its cells as CSV.
pub fn pack(sheets: &[(String, String)]) -> Vec<u8> {
    let mut packed = START.to_owned();
    for (name, cells) in sheets {
        packed.extend([
            &SHEET.to_string(),
            &name.replace([SHEET, '\n'], " "),
            "\n",
            &cells.replace(SHEET, " "),
        ]);
    }
    packed.into_bytes()
}

pub fn unpack(bytes: &[u8]) -> Option<Vec<(&str, &str)>> {
    let text = str::from_utf8(bytes.strip_prefix(START.as_bytes())?).ok()?;
    Some(text.split(SHEET).filter_map(|sheet| sheet.split_once('\n')).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sheets_read_back() {
        let packed = pack(&[("Games".into(), "a,b\n".into()), ("Notes".into(), String::new())]);
        assert_eq!(unpack(&packed), Some(vec![("Games", "a,b\n"), ("Notes", "")]));
    }
}
