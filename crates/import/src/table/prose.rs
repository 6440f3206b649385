//! Results written as lines of text, as a newspaper prints them: `Alder 21, Birch 7` or `Alder 2-1 Birch`.

use crate::cell::marks::{self, Marks};
use crate::cell::{Shape, date, name, number, score, shape};

/// The text as tab-separated cells, line for line, if most of its lines are results.
pub fn as_cells(text: &str) -> Option<String> {
    let top: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).take(200).collect();
    if 2 * top.iter().filter(|line| split(line).is_some()).count() < top.len().max(1) {
        return None;
    }
    Some(text.lines().map(|line| split(line).unwrap_or_else(|| line.replace('\t', " ")) + "\n").collect())
}

/// The date, the first team and its score, the second team and its score, and any mark.
fn split(line: &str) -> Option<String> {
    if line.len() > 300 || line.contains([';', '|']) || date::read(line.trim()).is_some() {
        return None;
    }
    // A spreadsheet quotes a cell that has a comma in it.
    let line = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(line);
    let line = line.replace(" : ", ":").replace(" – ", " - ");
    let mut words: Vec<&str> = line.split_whitespace().collect();
    let is_date = |&length: &usize| {
        let start = words[..length].join(" ");
        shape(&start) == Shape::Date
            && words[length - 1].contains(char::is_numeric)
            && (length == 1
                || date::year_in(words[length - 1]).is_some()
                || words[..length - 1].iter().all(|word| !word.contains(char::is_numeric)))
    };
    let date = (1..words.len().min(5))
        .rev()
        .find(is_date)
        .map_or(String::new(), |length| words.drain(..length).collect::<Vec<_>>().join(" "));
    let follows_score = words.iter().nth_back(1).is_none_or(|word| !word.ends_with(','));
    let mark = words
        .pop_if(|word| follows_score && score::both(word).is_none() && marks::read(word).finish.is_some())
        .unwrap_or("");
    let rest = words.join(" ");
    let marked = around_both_scores(&rest).map(|(teams, scores)| (teams, scores, mark));
    let (teams, scores, after) = marked.or_else(|| each_with_its_score(&rest))?;
    // `O2` counts overtimes.
    let after = if matches!(after.as_bytes(), [b'O', b'1'..=b'9']) { "OT" } else { after };
    let mark = [mark, after].into_iter().find(|word| marks::read(word) != Marks::default()).unwrap_or("");
    let is_name = |name: &&str| name.contains(char::is_alphabetic) && !name.contains(',');
    teams
        .iter()
        .all(is_name)
        .then(|| format!("{date}\t{}\t{}\t{}\t{}\t{mark}", teams[0], scores[0], teams[1], scores[1]))
}

/// `Alder 2-1 Birch`, or `Alder v Birch 2-1`.
fn around_both_scores(line: &str) -> Option<([&str; 2], [f64; 2])> {
    let starts = line.match_indices(' ').map(|(at, _)| at + 1);
    starts.into_iter().find_map(|start| {
        let tail = &line[start..];
        let words = if tail.split(' ').nth(1) == Some("-") { 3 } else { 1 };
        let end = tail.match_indices(' ').nth(words - 1).map_or(tail.len(), |(at, _)| at);
        let (scores, _) =
            score::both(&tail[..end]).filter(|_| tail.starts_with(|c: char| c.is_ascii_digit()))?;
        let (before, after) = (line[..start].trim(), tail[end..].trim());
        Some((if after.is_empty() { name::matchup(before)?.0 } else { [before, after] }, scores))
    })
}

/// `Alder 21, Birch 7`, and the word after. Without the comma, only where no name has a number of its own.
fn each_with_its_score(line: &str) -> Option<([&str; 2], [f64; 2], &str)> {
    let ends = line.match_indices(' ').map(|(at, _)| at).chain([line.len()]);
    let words =
        ends.filter_map(|end| line[..end].rsplit_once(' ').map(|(before, word)| (before.len(), word, end)));
    let numbers: Vec<_> = words
        .filter_map(|(start, word, end)| Some((start, number(word.trim_end_matches(','))?, end)))
        .collect();
    let (first, last) = match numbers[..] {
        [first, last] => (first, last),
        [.., last] => (
            *numbers
                .iter()
                .find(|number| line[..number.2].ends_with(','))
                .filter(|first| first.2 < last.0)?,
            last,
        ),
        [] => return None,
    };
    let second = line[first.2..last.0].trim().trim_start_matches("- ");
    let after = line[last.2..].split_whitespace().next().unwrap_or("");
    Some(([&line[..first.0], second], [first.1, last.1], after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_text_becomes_cells() {
        for line in [
            "Oak Hill 21, Elm 7",
            "Oak Hill 21-7 Elm",
            "Oak Hill 21 - 7 Elm",
            "Oak Hill - Elm 21:7",
            "Oak Hill   21 Elm  7",
        ] {
            assert_eq!(split(line).as_deref(), Some("\tOak Hill\t21\tElm\t7\t"), "{line}");
        }
        assert_eq!(split("2025-09-05 Oak 3 @Elm 2 OT").as_deref(), Some("2025-09-05\tOak\t3\t@Elm\t2\tOT"));
    }

    #[test]
    fn a_comma_ends_the_first_score_and_a_place_may_follow_the_second() {
        assert_eq!(split("Mainz 05 2, Schalke 04 1").as_deref(), Some("\tMainz 05\t2\tSchalke 04\t1\t"));
        assert_eq!(split("Oak 70 Elm 68 O2 Las Vegas, NV").as_deref(), Some("\tOak\t70\tElm\t68\tOT"));
    }

    #[test]
    fn a_line_that_reads_two_ways_is_left() {
        assert_eq!(["Mainz 05 2 Elm 1", "Week 3", "Oak"].map(split), [None, None, None]);
    }
}
