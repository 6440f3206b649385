//! Recognises a game log in which each row has only its own team's score, and the opponent's row has the other.

use super::column::{Column, Columns};
use super::scores::{Found, holds_outcomes, is_score_label};
use super::{Field, Party, Role};
use crate::cell::name;

/// Points for a win, a draw and a loss take no more values than this, and are not scores.
const TABLE_POINTS: usize = 3;

/// Gives the lone score its role, where the two scores that were looked for were not `found`.
pub fn find(columns: &mut Columns, pair: [Party; 2], found: Found) -> Option<Found> {
    let is_own = |column: &Column| {
        is_score_label(column)
            && column.heading.party.is_none_or(|party| party == Party::Team)
            && column.is_numeric()
            && column.distinct().len() > TABLE_POINTS
    };
    let role = Role::Of(pair[0], Field::Score);
    let column = columns.with_role(role).or_else(|| columns.find(&is_own))?;
    let is_log = pair[0] == Party::Team || pair[0] == Party::First && columns.has(Role::Matchup);
    // With a winner named, a row that finds no partner is still a result, so less proof is needed.
    let is_likely = match found {
        Found::Absent => columns.find(&holds_outcomes).is_some(),
        Found::Unclear => has_both_sides(columns, pair),
        _ => false,
    };
    (is_log && is_likely).then(|| {
        columns.set(column, role);
        Found::OwnOnly
    })
}

/// Whether two games at least are listed from both sides, on one date or in one week.
fn has_both_sides(columns: &Columns, pair: [Party; 2]) -> bool {
    let cell = |column: Option<usize>, row: usize| Some(columns.0[column?].cells[row]);
    let when = columns.with_role(Role::Date).or(columns.with_role(Role::Week));
    let (names, matchup) = (columns.sided(pair, Field::Name), columns.with_role(Role::Matchup));
    let game = |row: usize| {
        let together = || Some(name::matchup(cell(matchup, row)?)?.0);
        let apart = cell(names[0], row)
            .zip(cell(names[1], row))
            .map(|(team, other)| [team, name::with_site(other).1]);
        Some((cell(when, row)?, apart.or_else(together)?))
    };
    let games: Vec<_> = (0..columns.0[0].cells.len()).filter_map(game).collect();
    let has_partner = |&&(when, [team, other]): &&(&str, [&str; 2])| {
        team != other && games.contains(&(when, [other, team]))
    };
    games.iter().filter(has_partner).nth(3).is_some()
}
