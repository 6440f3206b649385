//! The Data view: how was my file read?

mod columns;
mod commands;
mod doubts;
mod games;
mod notices;
mod results;
mod teams;

pub use commands::DataCommand;
pub use doubts::doubts;
pub use games::games_table;
use pennant_core::season::{Season, Status};
use pennant_report::{Block, Figure, Span, counted, grouped, listed, text};

use crate::context::{Context, Visit};

/// It is shown even while there is no season, when `visit.context()` is refused.
pub fn view(visit: &Visit<'_>) -> Vec<Block> {
    let Ok(context) = visit.context() else { return columns::question(visit) };
    let mut blocks = vec![lead(&context)];
    blocks.extend(figures(&context));
    blocks.extend(columns::section(visit));
    blocks.extend(notices::section(visit));
    blocks.extend(teams::section(&context));
    blocks.extend(results::section(&context));
    blocks.push(visit.fold("rules", "League rules", || super::playoffs::rules_section(&context)));
    blocks
}

fn lead(context: &Context<'_>) -> Block {
    let (read, seasons) = (&context.visit.work.loaded.read, &context.league().seasons);
    let count = |size: fn(&Season) -> usize| seasons.iter().map(size).sum::<usize>();
    let what = match (count(|season| season.games.len()), count(|season| season.totals.len())) {
        (0, 0) => format!("{} and no games yet", counted(context.recorded().teams.len(), "team")),
        (0, totals) => format!("{} of totals", counted(totals, "row")),
        (games, _) => counted(games, "game"),
    };
    let span = match seasons.as_slice() {
        [_, _, ..] => {
            let [first, last] = [0, seasons.len() - 1].map(|index| context.league().season_name(index));
            format!(" in {} seasons, {first} to {last}", seasons.len())
        }
        _ => String::new(),
    };
    let headline = text!["Your data has ", Span::strong(what), span];
    if read.tables.is_empty() {
        return Block::lead(
            headline,
            "It did not come from a file, so there are no columns to check. You can still correct its teams and results.",
        );
    }

    let warnings = read.details.iter().filter(|notice| notice.kind.is_warning() && !notice.undone);
    let doubts: usize = warnings
        .map(|notice| notice.rows.iter().filter(|row| !row.undone).count().max(notice.rows.is_empty().into()))
        .sum();
    let verdict = match (doubts, read.details.is_empty()) {
        (0, true) => "Every row was read as it stands.".into(),
        (0, false) => "No result was lost. What was tidied or assumed is listed below.".into(),
        _ => text![
            Span::strong(format!(
                "{} {} a look",
                counted(doubts, "row"),
                if doubts == 1 { "needs" } else { "need" }
            )),
            ": see the notices below."
        ],
    };
    let files = context.visit.work.sources.iter().map(|source| source.name.clone());
    Block::lead(headline, text!["Read from ", listed(files, 3), ". ", verdict])
}

fn figures(context: &Context<'_>) -> Option<Block> {
    let season = context.recorded();
    let with_status = |test: fn(Status) -> bool| season.games.iter().filter(|game| test(game.status)).count();
    let (played, members) = (season.played().count(), season.members().count());
    let mention = |count: usize, text: String| if count > 0 { text } else { String::new() };
    let (unrated, guests) = (played - season.rated().count(), season.teams.len() - members);
    let cancelled = with_status(|status| matches!(status, Status::Cancelled { .. }));
    let year = mention(context.league().seasons.len() - 1, format!(" in {}", context.season_name()));
    (!season.games.is_empty()).then(|| {
        Block::Figures(vec![
            Figure::new(
                format!("Played{year}"),
                grouped(played),
                mention(unrated, format!("{} forfeited or exhibition", grouped(unrated))),
            ),
            Figure::new(
                "To play",
                grouped(with_status(|status| status == Status::Scheduled)),
                mention(cancelled, format!("and {} cancelled", grouped(cancelled))),
            ),
            Figure::new(
                "Teams",
                grouped(members),
                mention(guests, format!("and {}", counted(guests, "guest"))),
            ),
        ])
    })
}
