//! Finds the scores of a table whose teams are known.

use pennant_core::maths::mean;
use pennant_core::order::Ordered;
use rustc_hash::FxHashMap;

use super::column::{Column, Columns};
use super::heading::Topic;
use super::{Field, Party, Role};
use crate::cell::{date, marks, number, score};

/// How the scores were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Found {
    Labelled,
    /// From the cells, where other columns of numbers might have been meant.
    Guessed,
    /// Each row has its own team's, and the opponent's row has the other.
    OwnOnly,
    /// A list of fixtures, or of winners.
    Absent,
    /// There seem to be scores, but not one for each side.
    Unclear,
}

pub fn find(columns: &mut Columns, pair: [Party; 2]) -> Found {
    let is_complete =
        |columns: &Columns| columns.has(Role::Score) || !columns.sided(pair, Field::Score).contains(&None);
    if !is_complete(columns) {
        by_labels(columns, pair);
    }
    if !is_complete(columns) {
        in_one_cell(columns);
    }
    if is_complete(columns) {
        return Found::Labelled;
    }
    let is_labelled_score = |column: &Column| is_score_label(column) && column.is_numeric();
    if columns.sided(pair, Field::Score) != [None; 2]
        || columns.find(&|c| c.heading.party.is_some() && is_labelled_score(c)).is_some()
    {
        return Found::Unclear;
    }
    let candidates = by_cells(columns, pair);
    match candidates.first() {
        Some(&found) => {
            set_both(columns, pair, found);
            if candidates.len() > 1 || !columns.0[found[0]].label.is_empty() {
                Found::Guessed
            } else {
                Found::Labelled
            }
        }
        None if columns.find(&is_labelled_score).is_some() && columns.find(&holds_outcomes).is_none() => {
            Found::Unclear
        }
        None if columns.free().filter(|column| column.is_unexplained() && column.is_numeric()).count()
            >= 2 =>
        {
            Found::Unclear
        }
        None => Found::Absent,
    }
}

pub fn is_score_label(column: &Column) -> bool {
    matches!(column.heading.topic, Topic::Field(Field::Score) | Topic::Game(Role::Score))
}

/// The two team columns; both the same where one cell names both.
fn team_columns(columns: &Columns, pair: [Party; 2]) -> [usize; 2] {
    columns.sided(pair, Field::Name).map(|index| index.or(columns.with_role(Role::Matchup)).unwrap_or(0))
}

/// Gives the left column to the team on the left.
fn set_both(columns: &mut Columns, pair: [Party; 2], [left, right]: [usize; 2]) {
    let teams = team_columns(columns, pair);
    let leftmost = usize::from(teams[1] < teams[0]);
    columns.set(left, Role::Of(pair[leftmost], Field::Score));
    columns.set(right, Role::Of(pair[1 - leftmost], Field::Score));
}

/// Of a side's goals, points and score, the one called its score; else the first, unless the other is the
/// far larger figure that it goes to make up, as in Australian football.
fn likelier_score<'a, 'b>(first: &'a Column<'b>, other: &'a Column<'b>) -> &'a Column<'b> {
    let says = |column: &Column, word| column.label.to_lowercase().contains(word);
    let size = |column: &Column| mean(column.filled().filter_map(number)).unwrap_or(0.0);
    let is_sum = says(first, "goal") && size(other) > 3.0 * size(first) && size(first) > 5.0;
    if !says(first, "score") && (says(other, "score") || is_sum) { other } else { first }
}

fn by_labels(columns: &mut Columns, pair: [Party; 2]) {
    let could_be = |column: &Column| {
        column.is_empty()
            || column.passes(0.5, &|cell| score::one(cell).is_some() || marks::read(cell).state.is_some())
    };
    let teams = team_columns(columns, pair);
    for party in pair {
        // `Score 1` belongs to the team on the left, whatever that is called.
        let place = Party::First.pair()[usize::from(teams[party.index()] > teams[1 - party.index()])];
        for (side, topic) in
            [(party, Topic::Field(Field::Score)), (place, Topic::Field(Field::Score)), (party, Topic::Bare)]
        {
            let is_odds = |column: &Column| {
                topic == Topic::Bare && column.passes(0.3, &|cell| crate::cell::count(cell).is_none())
            };
            let fits = |column: &&Column| {
                column.heading.party == Some(side)
                    && column.heading.topic == topic
                    && could_be(column)
                    && !is_odds(column)
            };
            let best = columns.free().filter(fits).reduce(likelier_score).map(|column| column.index);
            columns.claim(Role::Of(party, Field::Score), &|column| Some(column.index) == best);
        }
    }

    if pair[0] == Party::Team && columns.has(Role::Of(Party::Team, Field::Score)) {
        columns.claim(Role::Of(Party::Opponent, Field::Score), &|column| {
            column.label == "A" && could_be(column)
        });
    }

    let is_unsided = |column: &&Column| {
        is_score_label(column)
            && column.heading.party.is_none_or(|party| party == Party::Team)
            && could_be(column)
    };
    let mut unsided: Vec<usize> = columns.free().filter(is_unsided).map(|column| column.index).collect();
    // Beside two columns called `Pts`, a `G` counts the games.
    let is_twin = |index: usize| {
        unsided.iter().any(|&other| other != index && columns.0[other].label == columns.0[index].label)
    };
    let twins: Vec<usize> = unsided.iter().copied().filter(|&index| is_twin(index)).collect();
    if !twins.is_empty() {
        unsided = twins;
    }
    match (columns.sided(pair, Field::Score), unsided.as_slice()) {
        ([None, None], &[left, right, ..]) if columns.0[left].heading == columns.0[right].heading => {
            set_both(columns, pair, [left, right])
        }
        // A label over two merged cells, perhaps with a colon between them.
        ([None, None], &[left]) if columns.0[left].is_numeric() => {
            let is_next = |column: &Column| {
                (left + 1..=left + 2).contains(&column.index)
                    && column.label.is_empty()
                    && column.is_numeric()
            };
            if let Some(right) = columns.find(&is_next) {
                set_both(columns, pair, [left, right]);
            }
        }
        ([None, Some(theirs)], [_, ..]) => {
            let nearest = unsided.iter().copied().min_by_key(|own| own.abs_diff(theirs)).unwrap_or(0);
            columns.set(nearest, Role::Of(pair[0], Field::Score));
        }
        ([Some(_), None], &[own]) => columns.set(own, Role::Of(pair[1], Field::Score)),
        _ => {}
    }
}

/// Whether a column's cells each hold two scores, and are not times of day.
pub fn holds_both(column: &Column) -> bool {
    column.passes(0.5, &|cell| score::both(cell).is_some()) && !column.passes(0.9, &date::is_time)
}

pub fn holds_outcomes(column: &Column) -> bool {
    let is_outcome =
        |cell: &str| marks::outcome(cell).is_some() || matches!(cell, "H" | "A" | "1" | "2" | "0" | "0.5");
    (column.is_headed(Role::Outcome) || column.is_headed(Role::Score)) && column.passes(0.95, &is_outcome)
}

fn in_one_cell(columns: &mut Columns) {
    let is_labelled = |column: &Column| is_score_label(column) && column.heading.party.is_none();
    let is_spoilt =
        |column: &Column| column.passes(0.5, &|cell| score::became_date(cell) || score::both(cell).is_some());
    columns.claim(Role::Score, &|column| is_labelled(column) && is_spoilt(column));
    // A result column of a season that has barely begun may hold kick-off times, or nothing.
    columns.claim(Role::Score, &|column| {
        is_labelled(column) && column.filled().any(|cell| score::both(cell).is_some())
    });

    // Of several, such as the half-time and final scores, the final is the highest.
    let size =
        |column: &Column| mean(column.filled().filter_map(score::both).map(|(score, _)| score[0] + score[1]));
    let unlabelled = columns.free().filter(|column| column.is_unexplained() && holds_both(column));
    let highest = unlabelled
        .max_by(|a, b| size(a).unwrap_or(0.0).total_cmp(&size(b).unwrap_or(0.0)))
        .map(|column| column.index);
    columns.claim(Role::Score, &|column| Some(column.index) == highest);
    let has_numbers = columns.find(&|column| column.is_unexplained() && column.is_numeric()).is_some();
    columns.claim(Role::Score, &|column| is_labelled(column) && column.is_empty() && !has_numbers);
}

/// The pairs of columns that could be the scores, likeliest first: those placed alike beside their teams,
/// then neighbours.
fn by_cells(columns: &Columns, pair: [Party; 2]) -> Vec<[usize; 2]> {
    let mut teams = team_columns(columns, pair);
    teams.order();
    let [left, right] = teams.map(|index| index as isize);
    let mut places = vec![
        [left + 1, right + 1],
        [left + 1, right - 1],
        [left - 1, right + 1],
        [right + 1, right + 2],
        [left - 1, right - 1],
    ];
    places.extend((2..right - left).map(|offset| [left + offset, right + offset]));
    places.extend(
        (right + 1..right + 12).chain(0..right).flat_map(|first| [[first, first + 1], [first, first + 2]]),
    );

    let usable = |index: isize| {
        let column = columns.0.get(usize::try_from(index).ok()?)?;
        (column.is_unexplained()
            && column.mostly(|cell| score::one(cell).is_some() || marks::read(cell).state.is_some()))
        .then_some(column)
    };
    let mut found: Vec<[usize; 2]> = Vec::new();
    for [first, second] in places.into_iter().filter(|[first, second]| first < second) {
        let (Some(first), Some(second)) = (usable(first), usable(second)) else { continue };
        let is_new = !found.iter().flatten().any(|index| [first.index, second.index].contains(index));
        if is_new && could_be_scores([first, second], teams.map(|index| &columns.0[index])) {
            found.push([first.index, second.index]);
        }
    }
    found
}

/// Two sides' scores are of a size, do not move in step as counts of games do, and are not fixed for a team
/// as its id is.
fn could_be_scores(scores: [&Column; 2], teams: [&Column; 2]) -> bool {
    let rows = scores[0].cells.iter().zip(&scores[1].cells);
    let values: Vec<[f64; 2]> =
        rows.filter_map(|(first, second)| Some([number(first)?, number(second)?])).collect();
    let average = |figure: &dyn Fn(&[f64; 2]) -> f64| mean(values.iter().map(figure)).unwrap_or(0.0);
    let means = [average(&|row| row[0]), average(&|row| row[1])];
    if values.len() < 8 {
        return !values.is_empty() && means.iter().all(|&mean| mean < 1000.0);
    }
    let moment = |a: usize, b: usize| average(&|row| (row[a] - means[a]) * (row[b] - means[b]));
    let in_step = moment(0, 1) >= 0.95 * (moment(0, 0) * moment(1, 1)).sqrt();
    let is_fixed = |side: usize, team: usize| {
        let mut first_seen = FxHashMap::default();
        let rows = teams[team].cells.iter().zip(&scores[side].cells).filter(|(_, cell)| !cell.is_empty());
        let changes = rows.filter(|&(team, cell)| *first_seen.entry(*team).or_insert(*cell) != *cell).count();
        changes == 0 && values.len() >= first_seen.len() + 6
    };
    let rises = |side: usize| values.is_sorted_by(|a, b| a[side] <= b[side]);
    means[0].max(means[1]) < 6.0 * means[0].min(means[1])
        && !in_step
        && !(0..2).any(|side| is_fixed(side, 0) || is_fixed(side, 1) || rises(side))
}
