//! Teams' names.

use icu_normalizer::ComposingNormalizerBorrowed;

use super::marks::Site;
use super::narrow;

/// The text as it was meant: single spaces, composed accents, nothing invisible, and no apostrophe that was
/// put there to stop a spreadsheet from running it.
pub fn tidy(cell: &str) -> String {
    let is_guarded =
        |rest: &&str| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r']);
    let cell = cell.strip_prefix('\'').filter(is_guarded).unwrap_or(cell);
    if cell.split(' ').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic())) {
        return cell.to_owned();
    }
    let is_gap = |c: char| c.is_whitespace() || c.is_control();
    let text = cell.split(is_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    if text.is_ascii() {
        return text;
    }
    ComposingNormalizerBorrowed::new_nfc()
        .normalize_iter(text.chars())
        .filter(|&c| c == ' ' || !is_unseen(c))
        .collect()
}

/// Whether a character leaves no mark on the page.
pub fn is_unseen(c: char) -> bool {
    if c.is_ascii() {
        return !c.is_ascii_graphic();
    }
    c.is_whitespace()
        || c.is_control()
        || matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

/// What two tidy spellings of one team share: case and spacing do not count.
pub fn key(name: &str) -> String {
    if name.is_ascii() {
        return name
            .bytes()
            .filter(|&byte| byte != b' ')
            .map(|byte| char::from(byte.to_ascii_lowercase()))
            .collect();
    }
    narrow(name).chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect()
}

/// The name after a poll rank such as `(5)`, `#5` or `No. 5`.
pub fn without_leading_rank(name: &str) -> &str {
    let after = |(open, close): (&str, &str)| {
        let rest = name.strip_prefix(open)?;
        let tail = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let bare =
            tail.strip_prefix(close).filter(|_| (1..=2).contains(&(rest.len() - tail.len())))?.trim_start();
        bare.contains(char::is_alphabetic).then_some(bare)
    };
    [("(", ")"), ("[", "]"), ("#", " "), ("No. ", " ")].into_iter().find_map(after).unwrap_or(name)
}

/// The name before a number in brackets, and the number: a poll rank, or else a club's second team.
pub fn trailing_number(name: &str) -> Option<(&str, u8)> {
    let (bare, number) = name.strip_suffix(')')?.rsplit_once(" (")?;
    Some((bare, number.parse().ok()?))
}

/// Where the named team played, from `@ Birch`, `at Birch` or `vs. Birch`, and the name itself.
pub fn with_site(cell: &str) -> (Option<Site>, &str) {
    let prefixes = [("@", Site::Home), ("at ", Site::Home), ("vs. ", Site::Away), ("vs ", Site::Away)];
    let found =
        prefixes.into_iter().find_map(|(prefix, site)| Some((Some(site), cell.strip_prefix(prefix)?.trim())));
    found.unwrap_or((None, cell))
}

/// The teams of `Alder v Birch`, and where the first played if the cell says.
pub fn matchup(cell: &str) -> Option<([&str; 2], Option<Site>)> {
    const JOINS: [&str; 11] =
        [" @ ", " at ", " vs. ", " vs ", " Vs ", " VS ", " v ", " v. ", " – ", " - ", " x "];
    JOINS.iter().enumerate().find_map(|(index, join)| {
        let (first, second) = cell.split_once(join).filter(|(_, second)| !second.contains(join))?;
        Some(([first.trim(), second.trim()], (index < 2).then_some(Site::Away)))
    })
}

/// Whether a cell holds the place of a team that is not known, or of none.
pub fn is_placeholder(cell: &str) -> bool {
    ["tbd", "tbc", "bye", "bye week", "spielfrei", "-", "?"]
        .iter()
        .any(|word| cell.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_keeps_what_was_typed() {
        assert_eq!(tidy(" Gru\u{308}n\u{a0} Wei\u{200b}ß\0"), "Grün Weiß");
        assert_eq!(["'=1+1", "''=1+1", "'s-Hertogenbosch"].map(tidy), ["=1+1", "'=1+1", "'s-Hertogenbosch"]);
    }

    #[test]
    fn a_rank_is_not_part_of_a_name() {
        assert_eq!(["(5) Oak", "#12 Oak", "No. 3 Oak"].map(without_leading_rank), ["Oak"; 3]);
        assert_eq!(
            ["1. FC Oak", "#1", "(OH) Oak"].map(without_leading_rank),
            ["1. FC Oak", "#1", "(OH) Oak"]
        );
    }

    #[test]
    fn one_cell_may_name_both_teams() {
        assert_eq!(matchup("Grün-Weiß - Oak"), Some((["Grün-Weiß", "Oak"], None)));
        assert_eq!(matchup("Elm at Oak"), Some((["Elm", "Oak"], Some(Site::Away))));
    }
}
