//! Reads how a row's game ended: from two scores, from one cell, or from a winner alone.

use std::cmp::Ordering;

use pennant_core::season::Finish;

use crate::Role;
use crate::cell::marks::{self, Marks, State};
use crate::cell::{Memo, date, is_blank, score};
use crate::notice::{Log, NoticeKind};
use crate::roles::{Field, Found, Party};
use crate::table::{Record, Table};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The first side's, then the second's.
    Score([f64; 2], Marks),
    None(Marks),
    Unreadable(NoticeKind),
}

enum Source {
    Apart([usize; 2]),
    Together { column: usize, is_reversed: bool, holds_times: bool },
    Winners,
    Nothing,
}

pub struct ResultReader {
    source: Source,
    first: Party,
    /// The column that says who won.
    verdicts: Option<usize>,
    cells: Memo<Outcome>,
}

impl ResultReader {
    pub fn new(index: usize, table: &Table, log: &mut Log) -> Self {
        let (plan, first) = (&table.plan, table.plan.pair()[0]);
        let verdicts = plan.column(Role::Outcome);
        let source = match (plan.sided(Field::Score), plan.column(Role::Score)) {
            ([Some(one), Some(other)], _) => {
                if plan.scores == Found::Guessed {
                    let message = format!(
                        "columns {} and {} look like the scores, and are read as them",
                        one.min(other) + 1,
                        one.max(other) + 1
                    );
                    log.remark(NoticeKind::Guess, index, message);
                }
                Source::Apart([one, other])
            }
            (_, Some(column)) => Source::Together {
                column,
                is_reversed: is_reversed(index, table, column, log),
                holds_times: holds_times(table),
            },
            _ if plan.scores == Found::OwnOnly => {
                let otherwise =
                    if verdicts.is_some() { "a win counts as 1-0" } else { "the game has no result" };
                let message = format!(
                    "each row has one score, so the other is taken from the opponent's row; without that row, {otherwise}"
                );
                log.remark(NoticeKind::Guess, index, message);
                if verdicts.is_some() { Source::Winners } else { Source::Nothing }
            }
            _ if first == Party::Winner || verdicts.is_some() => {
                log.remark(
                    NoticeKind::Guess,
                    index,
                    "there are no scores, so each win counts as 1-0 and each tie as ½-½".into(),
                );
                Source::Winners
            }
            _ => {
                log.remark(
                    NoticeKind::Guess,
                    index,
                    "no column holds scores, so every game is still to play".into(),
                );
                Source::Nothing
            }
        };
        Self { source, first, verdicts, cells: Memo::new(together) }
    }

    pub fn read(&mut self, record: &Record, names: [&str; 2]) -> Outcome {
        match self.source {
            Source::Apart(columns) => apart(columns.map(|column| record.get(column))),
            Source::Together { column, is_reversed, holds_times } => {
                let cell = record.get(column);
                if holds_times && date::is_time(cell) && (!cell.starts_with('0') && cell.len() > 4) {
                    return Outcome::None(Marks::default());
                }
                let Outcome::Score(mut score, marks) = self.cells.get(cell) else {
                    return self.cells.get(cell);
                };
                // `L 21-7` puts the winner's score first, not the team's.
                let stated = || marks.outcome.or_else(|| marks::outcome(record.get(self.verdicts?)));
                let verdict = match self.first {
                    Party::Winner => Some(Ordering::Greater),
                    Party::Team => stated(),
                    _ => None,
                };
                if verdict.map_or(is_reversed, |verdict| score[0].total_cmp(&score[1]) == verdict.reverse()) {
                    score.reverse();
                }
                Outcome::Score(score, marks)
            }
            Source::Winners => match self.by_winner(record, names, Marks::default()) {
                Some(score) if !names[0].is_empty() && names[0] != names[1] && !is_label(names[0]) => {
                    Outcome::Score(score, Marks::default())
                }
                _ => Outcome::None(Marks::default()),
            },
            Source::Nothing => Outcome::None(Marks::default()),
        }
    }

    /// 1-0, 0-1 or ½-½, where the row says who won.
    pub fn by_winner(&self, record: &Record, names: [&str; 2], marks: Marks) -> Option<[f64; 2]> {
        let stated = |cell: &str| match cell {
            "H" | "1" => Some(Ordering::Greater),
            "A" | "2" | "0" => Some(Ordering::Less),
            "0.5" => Some(Ordering::Equal),
            _ => marks::outcome(cell),
        };
        let in_column = self.verdicts.map(|column| record.get(column)).and_then(|cell| {
            let named = names.iter().position(|name| name.eq_ignore_ascii_case(cell));
            named.map(|side| [Ordering::Greater, Ordering::Less][side]).or_else(|| stated(cell))
        });
        let verdict =
            marks.outcome.or(in_column).or((self.first == Party::Winner).then_some(Ordering::Greater))?;
        let share = f64::from(verdict as i8 + 1) / 2.0;
        Some([share, 1.0 - share])
    }
}

fn is_label(name: &str) -> bool {
    name.eq_ignore_ascii_case("winner")
}

/// Where the visitor stands first, a score to the right of it is taken to follow the names.
fn is_reversed(index: usize, table: &Table, column: usize, log: &mut Log) -> bool {
    let [Some(first), Some(second)] = table.plan.sided(Field::Name) else { return false };
    if second > first || table.plan.pair()[0] != Party::Home {
        return false;
    }
    let follows_names = column > second;
    if follows_names && column < first {
        return true;
    }
    let order = if follows_names { "the visitor's first, like the names" } else { "the home team's first" };
    log.remark(NoticeKind::ScoreOrder, index, format!("each cell's two scores are read with {order}"))
        == follows_names
}

/// Whether `19:30` in the score column is a kick-off, as it is where real scores are low or have dashes.
fn holds_times(table: &Table) -> bool {
    let scores = table.sampled(Role::Score).filter(|cell| !date::is_time(cell));
    let unlike_times =
        |cell: &str| score::both(cell).map(|(score, _)| !cell.contains(':') || score[0] + score[1] < 15.0);
    scores.filter_map(unlike_times).map(|unlike| if unlike { 1 } else { -1 }).sum::<i32>() >= 0
}

fn apart(cells: [&str; 2]) -> Outcome {
    match cells.map(score::one) {
        [Some((first, ours)), Some((second, theirs))] => Outcome::Score([first, second], ours.and(theirs)),
        _ if cells.iter().all(|cell| is_blank(cell)) => Outcome::None(Marks::default()),
        _ => {
            let [ours, theirs] = cells.map(marks::read);
            let gave_up = [ours, theirs].map(|marks| marks.finish == Some(Finish::Forfeit));
            let by_forfeit = (gave_up[0] != gave_up[1]).then(|| gave_up[1].cmp(&gave_up[0]));
            let stated = marks::outcome(cells[0]).or(marks::outcome(cells[1]).map(Ordering::reverse));
            // `P` and `P` make the mark of a postponement.
            let both = ours.and(theirs).and(marks::read(&cells.join("-")));
            unscored(Marks { outcome: stated.or(by_forfeit), ..both }, NoticeKind::BadScore)
        }
    }
}

fn together(cell: &str) -> Outcome {
    match score::both(cell) {
        Some((score, marks)) => Outcome::Score(score, marks),
        None if is_blank(cell) || cell.eq_ignore_ascii_case("v") => Outcome::None(Marks::default()),
        None if score::became_date(cell) => Outcome::Unreadable(NoticeKind::ScoreBecameDate),
        None => unscored(Marks { outcome: marks::outcome(cell), ..marks::read(cell) }, NoticeKind::BadScore),
    }
}

/// Words in place of a score are understood if they say that it is to come, called off or given up.
fn unscored(marks: Marks, otherwise: NoticeKind) -> Outcome {
    let is_awarded = marks.finish == Some(Finish::Forfeit) && marks.outcome.is_some();
    if is_awarded || marks.state >= Some(State::Scheduled) {
        Outcome::None(marks)
    } else {
        Outcome::Unreadable(otherwise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_a_score_is_a_fault_and_no_score_is_not() {
        assert_eq!(apart(["3", ""]), Outcome::Unreadable(NoticeKind::BadScore));
        assert_eq!(apart(["NA", "NA"]), Outcome::None(Marks::default()));
        assert!(matches!(apart(["PPD", ""]), Outcome::None(Marks { state: Some(State::Postponed), .. })));
    }

    #[test]
    fn the_side_marked_as_forfeiting_loses() {
        assert!(matches!(apart(["FF", ""]), Outcome::None(Marks { outcome: Some(Ordering::Less), .. })));
        assert_eq!(together("Forfeit"), Outcome::Unreadable(NoticeKind::BadScore));
    }
}
