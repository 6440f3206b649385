//! How names are written and ordered.

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A key that sorts Region 2 before Region 10.
pub fn natural(name: &str) -> (&str, usize, &str) {
    (name.trim_end_matches(|character: char| character.is_ascii_digit()), name.len(), name)
}

/// Such as `6A Region 1` or `AFC East`, with no part said twice.
pub fn joined(parts: &[Option<&str>]) -> String {
    let join = |name: String, part: &&str| {
        if part.starts_with(&name) { (*part).to_owned() } else { format!("{name} {part}") }
    };
    parts.iter().flatten().fold(String::new(), join)
}
