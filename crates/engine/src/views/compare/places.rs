//! Who deserves a playoff place: the top few of each class by a model, against a choice by record.

use pennant_core::order::{by_name, most_first};
use pennant_core::ratings::shared_ranks;
use pennant_core::season::{Record, Season, TeamId};
use pennant_report::{
    Action, Block, Choice, Column, Field, Format, Mark, Shown, Span, Table, Text, counted, listed, text,
};

use super::consensus::ranks_among;
use crate::context::{Context, Rated};
use crate::views::filter::Filter;
use crate::{Answer, refuse, words};

/// How many teams below the cut line are listed, besides those that a record would put in.
const FIRST_OUT: usize = 4;
const MOST_BY_DEFAULT: usize = 16;
/// With more groups than this, only the table says who differs.
const MOST_SPELT_OUT: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    In,
    /// Level with others, for fewer places than there are of them.
    Tiebreak,
    Out,
    Unranked,
}

impl Verdict {
    fn of_each(ranks: &[Option<usize>], places: usize) -> Vec<Self> {
        let inside = || ranks.iter().flatten().filter(|&&rank| rank <= places);
        let contested = inside().max().copied().filter(|_| inside().count() > places);
        let verdict = |&rank: &Option<usize>| match rank {
            None => Self::Unranked,
            Some(rank) if rank > places => Self::Out,
            rank if rank == contested => Self::Tiebreak,
            Some(_) => Self::In,
        };
        ranks.iter().map(verdict).collect()
    }

    fn word(self) -> &'static str {
        match self {
            Self::In => "In",
            Self::Tiebreak => "Tiebreak",
            Self::Out => "Out",
            Self::Unranked => "Unranked",
        }
    }
}

struct Entry<'a> {
    group: &'a str,
    team: TeamId,
    rank: Option<usize>,
    record_rank: Option<usize>,
    by_model: Verdict,
    by_record: Verdict,
    last_in: bool,
}

impl Entry<'_> {
    fn gains(&self) -> bool {
        (self.by_model, self.by_record) == (Verdict::In, Verdict::Out)
    }

    fn loses(&self) -> bool {
        (self.by_model, self.by_record) == (Verdict::Out, Verdict::In)
    }
}

pub fn places(context: &Context<'_>, rated: &Rated, filter: &Filter) -> Answer<Vec<Block>> {
    let season = context.season();
    let mut ways = Vec::from_iter(filter.has_classes().then(|| Choice::new("class", "Class")));
    ways.push(Choice::new("league", "League"));
    ways.extend(
        season
            .members()
            .any(|team| season.teams[team].conference.is_some())
            .then(|| Choice::new("conference", filter.conference_noun())),
    );
    let way =
        ways.iter().find(|way| context.view.get("per") == Some(&way.value)).unwrap_or(&ways[0]).value.clone();

    let groups = groups(&season, rated, filter, &way);
    let typical = groups.iter().map(|(_, teams)| teams.len()).sum::<usize>() / groups.len().max(1);
    let usual = (1 << (typical / 3).max(1).ilog2()).min(MOST_BY_DEFAULT);
    let places = context
        .view
        .number("places")
        .filter(|&places| places >= 1.0)
        .map_or(usual, |places| places.min(1e6) as usize);
    let records = season.regular_records();
    let entries: Vec<Vec<Entry<'_>>> =
        groups.iter().map(|(name, teams)| entries(name, teams, rated, &records, places)).collect();
    if entries.iter().flatten().all(|entry| entry.rank.is_none()) {
        return refuse("There are no results to choose by yet.");
    }

    let mut controls =
        vec![Field::number("Places", places.to_string(), usual.to_string()).on(Action::choose("places"))];
    controls.extend((ways.len() > 1).then(|| Field::tabs("In each", &way, ways).on(Action::choose("per"))));
    let scope = if groups.len() > 1 { format!(" in each {way}") } else { String::new() };
    let title = format!("The top {places}{scope} by {}", rated.about.title);
    let mut blocks =
        vec![Block::paragraph(summary(&entries, places, &scope, rated)), Block::Controls(controls)];
    let differences: Vec<Text> =
        entries.iter().filter_map(|entries| differences(context, entries, &records)).collect();
    if (1..=MOST_SPELT_OUT).contains(&differences.len()) {
        blocks.push(Block::List(differences));
    }
    blocks.push(table(context, rated, title, &entries, &records).into());
    Ok(blocks)
}

/// Each group's name and its teams, in the model's order. The group with the best middle team comes first.
fn groups(season: &Season, rated: &Rated, filter: &Filter, way: &str) -> Vec<(String, Vec<TeamId>)> {
    let name = |team: TeamId| match way {
        "class" => season.teams[team].class.clone().unwrap_or_else(|| "No class".to_owned()),
        "conference" => {
            filter.conference_of(&season.teams[team]).unwrap_or_else(|| "No conference".to_owned())
        }
        _ => String::new(),
    };
    let order = &rated.ranking.order;
    let groups =
        by_name(order.iter().map(|&team| filter.admits(&season.teams[team]).then(|| name(team))).collect());
    let groups = most_first(groups, |(_, places)| -(places[places.len() / 2] as f64));
    groups
        .into_iter()
        .map(|(name, places)| (name, places.into_iter().map(|place| order[place]).collect()))
        .collect()
}

/// The teams of one group that are in or near the places, by either choice.
fn entries<'a>(
    group: &'a str,
    teams: &[TeamId],
    rated: &Rated,
    records: &[Record],
    places: usize,
) -> Vec<Entry<'a>> {
    let ranks = ranks_among(rated, teams);
    let record_ranks =
        shared_ranks(&teams.iter().map(|&team| records[team].win_percentage()).collect::<Vec<_>>());
    let [by_model, by_record] = [&ranks, &record_ranks].map(|ranks| Verdict::of_each(ranks, places));
    let admitted = ranks.iter().flatten().filter(|&&rank| rank <= places).count();
    let entry = |index: usize| Entry {
        group,
        team: teams[index],
        rank: ranks[index],
        record_rank: record_ranks[index],
        by_model: by_model[index],
        by_record: by_record[index],
        last_in: index + 1 == admitted,
    };
    (0..teams.len())
        .filter(|&index| index < admitted + FIRST_OUT || by_record[index] == Verdict::In)
        .map(entry)
        .collect()
}

fn summary(entries: &[Vec<Entry<'_>>], places: usize, scope: &str, rated: &Rated) -> String {
    let count = |test: fn(&Entry<'_>) -> bool| entries.iter().flatten().filter(|entry| test(entry)).count();
    let opening = format!("With {}{scope}, {}", counted(places, "place"), rated.about.title);
    let mut summary = match (count(|entry| entry.gains()), count(|entry| entry.loses())) {
        (0, 0) => format!("{opening} and a choice by record differ on nobody, tiebreaks aside."),
        (gains, losses) => {
            format!(
                "{opening} lets in {} that a choice by record would leave out, and leaves out {losses} that it would let in.",
                counted(gains, "team")
            )
        }
    };
    if count(|entry| entry.gains()) != count(|entry| entry.loses()) {
        summary += " The rest of the difference is in teams that are level across a cut, or unranked.";
    }
    if let unranked @ 1.. =
        count(|entry| (entry.by_model, entry.by_record) == (Verdict::Unranked, Verdict::In))
    {
        summary += &format!(
            " It cannot rank {} with a good enough record, for want of games against the rest.",
            counted(unranked, "team")
        );
    }
    summary
}

fn differences(context: &Context<'_>, entries: &[Entry<'_>], records: &[Record]) -> Option<Text> {
    let (season, lingo) = (&context.season(), context.lingo());
    let named = |label: &str, test: fn(&Entry<'_>) -> bool| {
        let teams = entries.iter().filter(|entry| test(entry));
        let teams = listed(
            teams.map(|entry| {
                text![words::team(season, entry.team), format!(" ({})", lingo.record(records[entry.team]))]
            }),
            4,
        );
        if teams.is_empty() { teams } else { text![label, teams, ". "] }
    };
    let changes = text![named("In: ", |entry| entry.gains()), named("Out: ", |entry| entry.loses())];
    let group = entries.first()?.group;
    let heading = if group.is_empty() { Text::default() } else { Span::strong(format!("{group}. ")).into() };
    (!changes.is_empty()).then(|| heading.and(changes))
}

fn table(
    context: &Context<'_>,
    rated: &Rated,
    title: String,
    entries: &[Vec<Entry<'_>>],
    records: &[Record],
) -> Table {
    let (season, lingo) = (&context.season(), context.lingo());
    let format = words::rating_format(rated.about.scale);
    let table = Table::of("places", title, entries.iter().flatten())
        .caption("A line marks each cut. Below it are the first teams out, and any that a choice by record would let in.")
        .column_if_any(Column::text("group", "Group"), |entry| entry.group)
        .column(Column::new("rank", "Rank", Format::Rank, "Its rank in its group."), |entry| entry.rank)
        .column(Column::team(), |entry| words::team_cell(season, entry.team))
        .column(Column::new("rating", "Rating", format, lingo.meaning(rated.about)).shown(Shown::Wide), |entry| rated.fit.ratings[entry.team]);
    let help = "Its rank in its group by regular-season win percentage.";
    lingo
        .record_columns(table, |entry| records[entry.team])
        .column(Column::new("record_rank", "Record rank", Format::Rank, help).shown(Shown::Wide), |entry| {
            entry.record_rank
        })
        .column(
            Column::new("by_rating", "By rating", Format::Text, "Whether the model gives it a place."),
            |entry| entry.by_model.word(),
        )
        .column(
            Column::new("by_record", "By record", Format::Text, "Whether its win percentage would."),
            |entry| entry.by_record.word(),
        )
        .marks(|entry| match entry {
            _ if entry.last_in => Mark::Cut,
            _ if entry.gains() || entry.loses() => Mark::Highlight,
            _ if entry.by_model == Verdict::Out => Mark::Muted,
            _ => Mark::None,
        })
        .build()
}

#[cfg(test)]
mod tests {
    use super::Verdict::{self, In, Out, Tiebreak, Unranked};

    #[test]
    fn teams_level_across_the_cut_go_to_a_tiebreak() {
        let ranks = [Some(1), Some(2), Some(2), Some(4), None];
        assert_eq!(Verdict::of_each(&ranks, 2), [In, Tiebreak, Tiebreak, Out, Unranked]);
        assert_eq!(Verdict::of_each(&ranks, 3), [In, In, In, Out, Unranked]);
        assert_eq!(Verdict::of_each(&ranks, 99), [In, In, In, In, Unranked]);
    }
}
