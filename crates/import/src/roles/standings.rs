//! The roles in a table with a row for each team: a team list, or a season's totals.

use pennant_core::season::Stat;

use super::column::{Column, Columns};
use super::heading::Topic;
use super::{Field, Party, Role, details, scores};
use crate::cell::{count, marks, score};

const fn own(field: Field) -> Role {
    Role::Of(Party::Team, field)
}

/// Returns whether the table is about teams at all.
pub fn find(columns: &mut Columns) -> bool {
    let is_own = |column: &Column| column.heading.party.is_none_or(|party| party == Party::Team);
    let is_about = |column: &Column, field| is_own(column) && column.heading.topic == Topic::Field(field);
    let is_bare = |column: &Column| is_own(column) && column.heading.topic == Topic::Bare;
    // Beside a name, a column called `team` that is shorter than it holds codes.
    let length = |column: &Column| column.filled().map(str::len).max().unwrap_or(0);
    let is_code = |column: &Column| {
        length(column) <= 4 && column.filled().all(|cell| !cell.contains(char::is_lowercase))
    };
    columns.claim(own(Field::Name), &|column| is_bare(column) && column.holds_names() && !is_code(column));
    columns.claim(own(Field::Name), &|column| is_about(column, Field::Name) && column.holds_names());
    columns.claim(own(Field::Name), &|column| {
        (is_bare(column) || is_about(column, Field::Id)) && column.holds_names()
    });
    let is_labelled = columns.has(own(Field::Name));
    columns.claim(own(Field::Name), &|column| column.is_unexplained() && column.holds_names());
    let Some(names) = columns.with_role(own(Field::Name)) else { return false };

    details::find_season(columns);
    columns.claim_all(own(Field::Id), &|column| {
        is_about(column, Field::Id) || (is_bare(column) && column.holds_names())
    });
    for field in Field::OF_A_TEAM {
        columns.claim(own(field), &|column| is_about(column, field));
    }
    columns.claim(own(Field::Guest), &|column| column.label.eq_ignore_ascii_case("guest"));
    find_totals(columns);

    let names = &columns.0[names];
    let is_once_each = columns.has(Role::Season) || 10 * names.distinct().len() >= 9 * names.cells.len();
    let has_totals = columns.has(Role::Wins) || columns.has(Role::Record);
    if is_labelled || has_totals {
        return is_once_each && columns.find(&|column| column.is_headed(Role::Date)).is_none();
    }
    is_once_each && columns.0.iter().all(|column| column.label.is_empty()) && find_unlabelled(columns)
}

/// A list with no header: perhaps an id, then the name, then groups from the widest down.
fn find_unlabelled(columns: &mut Columns) -> bool {
    columns
        .claim(own(Field::Id), &|column| column.index == 0 && column.distinct().len() == column.cells.len());
    columns.claim(own(Field::Colour), &|column| {
        column.mostly(|cell| cell.starts_with('#') && marks::colour(cell).is_some())
    });
    for field in [Field::Conference, Field::Division] {
        columns.claim(own(field), &|column| {
            !column.is_empty() && !column.is_numeric() && column.distinct().len() < column.cells.len()
        });
    }
    columns.free().all(Column::is_empty)
}

fn find_totals(columns: &mut Columns) {
    let is_counts = |column: &Column| column.mostly(|cell| count(cell).is_some());
    let is_letter =
        |column: &Column, party| column.heading.party == Some(party) && column.heading.topic == Topic::Bare;
    columns.claim(Role::Wins, &|column| {
        is_counts(column)
            && (is_letter(column, Party::Winner)
                || column.is_headed(Role::Wins)
                || column.is_headed(Role::Outcome))
    });
    columns.claim(Role::Losses, &|column| {
        is_counts(column) && (is_letter(column, Party::Loser) || column.is_headed(Role::Losses))
    });
    if columns.has(Role::Wins) && columns.has(Role::Losses) {
        for (role, label) in [(Role::Wins, "otw"), (Role::Losses, "otl"), (Role::Losses, "ol")] {
            columns.claim_all(role, &|column| column.label.eq_ignore_ascii_case(label));
        }
        columns.claim(Role::Ties, &|column| column.is_headed(Role::Ties) && is_counts(column));
    } else {
        columns.claim(Role::Record, &|column| {
            (column.is_headed(Role::Record) || column.is_headed(Role::Outcome))
                && column.mostly(|cell| score::record(cell).is_some())
        });
        find_results_by_sums(columns);
    }
    if !columns.has(Role::Wins) && !columns.has(Role::Record) {
        return;
    }
    columns.claim(Role::Games, &|column| {
        (column.is_headed(Role::Games) || column.label == "G") && is_counts(column)
    });

    for field in [Field::Score, Field::Stat(Stat::Yards), Field::Stat(Stat::Plays)] {
        let is_of = |column: &Column, party| {
            let is_bare = field == Field::Score && column.heading.topic == Topic::Bare;
            column.heading.party == party
                && (column.heading.topic == Topic::Field(field) || is_bare)
                && column.is_numeric()
        };
        columns.claim(Role::Of(Party::Opponent, field), &|column| is_of(column, Some(Party::Opponent)));
        // “Points” alone are as often the table's, so they count only beside the opponents'.
        if columns.has(Role::Of(Party::Opponent, field)) {
            columns.claim(own(field), &|column| is_of(column, Some(Party::Team)));
            columns.claim(own(field), &|column| is_of(column, None));
        }
    }
    if columns.sided(Party::Team.pair(), Field::Score).contains(&None) {
        columns.claim(Role::Score, &|column| {
            column.heading.party.is_none()
                && !column.is_headed(Role::Record)
                && scores::holds_both(column)
                && is_balanced(column)
        });
        find_points_by_sums(columns);
    }
}

fn sum(column: &Column) -> u64 {
    column.filled().filter_map(count).map(u64::from).sum()
}

/// Whether a column such as `45:20` has as many goals for as against.
fn is_balanced(column: &Column) -> bool {
    column.filled().filter_map(score::both).map(|(score, _)| score[0] - score[1]).sum::<f64>() == 0.0
}

/// In any language, the games are followed by three columns that add up to them, and a league has as many
/// wins as losses.
fn find_results_by_sums(columns: &mut Columns) {
    let adds_up = |four: &&[Column]| {
        let row = |row: usize| {
            Some(
                u64::from(count(four[0].cells[row])?)
                    == four[1..]
                        .iter()
                        .map(|column| count(column.cells[row]).map(u64::from))
                        .sum::<Option<u64>>()?,
            )
        };
        four[0].cells.len() > 2
            && sum(&four[0]) > 0
            && (0..four[0].cells.len()).all(|index| row(index) == Some(true))
    };
    let Some(four) = columns.0.windows(4).find(adds_up) else { return };
    let (first, wins) = (four[0].index, sum(&four[1]));
    let order = if sum(&four[3]) == wins {
        [Role::Games, Role::Wins, Role::Ties, Role::Losses]
    } else if sum(&four[2]) == wins {
        [Role::Games, Role::Wins, Role::Losses, Role::Ties]
    } else {
        return;
    };
    for (offset, role) in order.into_iter().enumerate() {
        columns.set(first + offset, role);
    }
}

/// And it scores as many points as it allows.
fn find_points_by_sums(columns: &mut Columns) {
    let is_open = |column: &Column| column.role.is_none_or(|role| matches!(role, Role::Of(_, Field::Score)));
    let balances = |two: &&[Column]| {
        two.iter().all(is_open)
            && sum(&two[0]) > 0
            && sum(&two[0]) == sum(&two[1])
            && two[0].cells != two[1].cells
    };
    let results = columns.with_role(Role::Losses).unwrap_or(columns.0.len());
    if let Some(first) = columns.0[results..].windows(2).take(3).find(balances).map(|two| two[0].index) {
        columns.set(first, own(Field::Score));
        columns.set(first + 1, Role::Of(Party::Opponent, Field::Score));
    }
}
