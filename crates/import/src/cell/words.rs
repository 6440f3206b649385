//! Words without their case, accents or punctuation, and lists to look them up in.

use std::sync::OnceLock;

use icu_normalizer::DecomposingNormalizerBorrowed;
use rustc_hash::FxHashMap;

const NFD: &DecomposingNormalizerBorrowed<'_> = &DecomposingNormalizerBorrowed::new_nfd();

/// The runs of letters and of digits, in lower case and without accents.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut in_digits = None;
    let (mut plain, mut folded);
    let narrowed = super::narrow(text);
    let letters: &mut dyn Iterator<Item = char> = if text.is_ascii() {
        plain = text.chars();
        &mut plain
    } else {
        folded = NFD.normalize_iter(narrowed.chars()).filter(|c| !('\u{300}'..='\u{36f}').contains(c));
        &mut folded
    };
    for c in letters {
        let is_digit =
            (c.is_alphanumeric() || matches!(c, '\u{3099}' | '\u{309a}')).then(|| c.is_ascii_digit());
        if is_digit.is_some() && is_digit != in_digits {
            words.push(String::new());
        }
        if let (Some(word), Some(_)) = (words.last_mut(), is_digit) {
            word.extend(c.to_lowercase());
        }
        in_digits = is_digit;
    }
    words
}

/// The words run together, so that `Home Team`, `home_team` and `HomeTeam` are one.
pub fn squeezed(text: &str) -> String {
    words(text).concat()
}

/// Meanings, each with the phrases that have it: squeezed, and set apart by spaces. The first listing wins.
pub struct Lexicon<T: 'static> {
    entries: &'static [(T, &'static str)],
    index: OnceLock<FxHashMap<String, usize>>,
}

impl<T: Copy> Lexicon<T> {
    pub const fn new(entries: &'static [(T, &'static str)]) -> Self {
        Self { entries, index: OnceLock::new() }
    }

    pub fn get(&self, phrase: &str) -> Option<T> {
        let index = self.index.get_or_init(|| index(&mut self.entries.iter().map(|entry| entry.1)));
        index.get(phrase).map(|&entry| self.entries[entry].0)
    }

    /// The meaning of all the words together, else of the first pair or single word that has one.
    pub fn find(&self, words: &[String]) -> Option<T> {
        self.get(&words.concat())
            .or_else(|| words.windows(2).find_map(|pair| self.get(&pair.concat())))
            .or_else(|| words.iter().find_map(|word| self.get(word)))
    }
}

fn index(lists: &mut dyn Iterator<Item = &str>) -> FxHashMap<String, usize> {
    let mut index = FxHashMap::default();
    for (entry, list) in lists.enumerate() {
        for phrase in list.split_whitespace() {
            index
                .entry(if phrase.is_ascii() { phrase.to_owned() } else { squeezed(phrase) })
                .or_insert(entry);
        }
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_lose_case_accents_and_punctuation() {
        assert_eq!(words("Équipe_1 (2OT)"), ["equipe", "1", "2", "ot"]);
    }

    #[test]
    fn a_phrase_comes_before_its_words() {
        static LEXICON: Lexicon<u8> = Lexicon::new(&[(1, "played joué"), (2, "notplayed")]);
        let find = |text| LEXICON.find(&words(text));
        assert_eq!(["Joue", "Match not played", "other"].map(find), [Some(1), Some(2), None]);
    }
}
