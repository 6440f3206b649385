//! How a sport's followers write a record, a fixture and a score.

use pennant_core::projection::{Major, Preset};
use pennant_core::ratings::{About, Scale};
use pennant_core::season::{Game, Record, Score, Season, Side};
use pennant_import::{Field, Party, Role};
use pennant_report::{Cell, Column, Format, Shown, TableBuilder, Text, text};

use super::{team, versus};
use crate::context::Context;

#[derive(Clone, Copy)]
pub struct Lingo {
    /// Level games are normal, as in soccer. They are called draws, and a record has them before its losses.
    has_draws: bool,
    pub home_first: bool,
    /// What a score counts, with a capital and without.
    units: [&'static str; 2],
}

impl Context<'_> {
    /// It follows the real data, so that no what-if turns the columns round.
    pub fn lingo(&self) -> Lingo {
        *self.real().cached("lingo", || {
            let (season, in_force) = (self.recorded(), self.rules());
            let (major, suggested) = (Major::of(season), self.suggested_rules().preset);
            let is_either = |preset| suggested == preset || in_force.preset == Some(preset);
            let is_soccer = is_either(Preset::Soccer) || is_either(Preset::Uefa) || has_soccer_totals(season);
            let has_draws = match &in_force.rules.points {
                Some(points) => points.overtime_loss.is_none() && !in_force.rules.no_ties,
                None => is_soccer,
            };
            let units = match major {
                Some(Major::Mlb) => ["Runs", "runs"],
                None if is_soccer || is_either(Preset::Hockey) => ["Goals", "goals"],
                _ => ["Points", "points"],
            };
            let follows_file = major.is_none() && (suggested == Preset::Plain || self.starts_empty());
            Lingo { has_draws, home_first: has_draws || follows_file && !self.lists_visitor_first(), units }
        })
    }

    fn lists_visitor_first(&self) -> bool {
        let mut columns = self.visit.work.loaded.read.tables.iter().flat_map(|table| &table.columns);
        let side = columns.find_map(|column| match column.role {
            Role::Of(party, Field::Name) if party != Party::Team => Some(party),
            _ => None,
        });
        side.is_some_and(|side| !matches!(side, Party::Home | Party::First))
    }
}

/// Few goals and many draws, where there are no games to suggest the rules.
fn has_soccer_totals(season: &Season) -> bool {
    let sum = |figure: fn(&Record) -> f64| season.totals.iter().map(|row| figure(&row.record)).sum::<f64>();
    let games = sum(|record| record.games().into());
    12.0 * sum(|record| record.ties.into()) > games && sum(|record| record.points_for) <= 3.5 * games
}

impl Lingo {
    /// `Draw` or `Tie`.
    pub fn tie_title(self) -> &'static str {
        if self.has_draws { "Draw" } else { "Tie" }
    }

    pub fn tie(self) -> &'static str {
        if self.has_draws { "draw" } else { "tie" }
    }

    /// Puts goals or runs for the points in a line about scores.
    pub fn scoring(self, line: &str) -> String {
        line.replace("Points", self.units[0]).replace("points", self.units[1])
    }

    /// What a model's rating means.
    pub fn meaning(self, about: &About) -> String {
        if about.scale == Scale::Points { self.scoring(about.meaning) } else { about.meaning.to_owned() }
    }

    /// The side that is listed first, then the other.
    pub fn sides(self, game: &Game) -> [Side; 2] {
        self.in_order(game.sides())
    }

    /// Puts something of the home side's and something of the visitor's in the order of listing.
    pub fn in_order<T>(self, [home, away]: [T; 2]) -> [T; 2] {
        if self.home_first { [home, away] } else { [away, home] }
    }

    /// `8-4` or `8-3-1`; with draws, always won, drawn and lost.
    pub fn record(self, record: Record) -> String {
        let Record { wins, ties, losses, .. } = record;
        if self.has_draws { format!("{wins}-{ties}-{losses}") } else { record.to_string() }
    }

    pub fn record_cell(self, record: Record) -> Cell {
        Cell::Worded(record.win_percentage().unwrap_or(0.0), self.record(record))
    }

    /// Adds `8-4` for the page, and wins, losses and ties for CSV, where a spreadsheet would make a date of it.
    pub fn record_columns<T>(self, table: TableBuilder<T>, record: impl Fn(&T) -> Record) -> TableBuilder<T> {
        table
            .column(self.record_column(), |row| self.record_cell(record(row)))
            .column(Column::data("wins"), |row| record(row).wins)
            .column(Column::data("losses"), |row| record(row).losses)
            .column(Column::data("ties"), |row| record(row).ties)
    }

    pub fn record_column(self) -> Column {
        let (title, help) = match self.has_draws {
            true => ("W-D-L", "Wins, draws and losses. It sorts by win percentage."),
            false => ("Record", "Wins, losses and any ties. It sorts by win percentage."),
        };
        Column::new("record", title, Format::Fraction, help).shown(Shown::Page)
    }

    /// `W 49–0`.
    pub fn result(self, side: Side, score: Score) -> String {
        let (scored, allowed) = side.points(score);
        let letter = match () {
            () if scored > allowed => "W",
            () if scored < allowed => "L",
            () => &self.tie_title()[..1],
        };
        format!("{letter} {scored}–{allowed}")
    }

    /// The side that [`Self::game`] names first: the host where there are draws, else the winner or the visitor.
    pub fn named_first(self, game: &Game) -> Side {
        game.sides()[usize::from(!self.has_draws && game.score().is_none_or(|score| score.margin() < 0.0))]
    }

    /// `Texas 49–0 Oklahoma`; with no score, `Texas at Oklahoma` or `Leeds vs Hull`.
    pub fn game(self, season: &Season, game: &Game) -> Text {
        let first = self.named_first(game);
        let between = match game.score().map(|score| first.points(score)) {
            Some((scored, allowed)) => format!(" {scored}–{allowed} "),
            None => format!(" {} ", versus(game, first)),
        };
        text![team(season, first.team), between, team(season, first.opponent)]
    }
}
