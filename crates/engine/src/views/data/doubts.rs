//! What the reader of a table should know about the file behind it, without having to open Data.

use pennant_report::{Action, Block, Span, counted, text};

use super::commands::TeamCommand;
use crate::context::Context;
use crate::words;

/// In a larger league, real teams with like names and a game or two are common.
const MOST_TEAMS: usize = 64;
const MOST_SLIPS: usize = 2;

pub fn doubts(context: &Context<'_>) -> Vec<Block> {
    let (season, notices) = (context.recorded(), &context.visit.work.loaded.read.details);
    let lost = notices.iter().filter(|notice| notice.kind.leaves_out_a_result() && !notice.undone);
    let lost = lost.flat_map(|notice| &notice.rows).filter(|row| !row.undone).count();
    let mut doubts = Vec::new();
    if lost > 0 {
        let data = Span::link("Data says why", Action::go(&[("view", "data")]));
        doubts.push(text![
            format!("Pennant had to leave out {} of the data. ", counted(lost, "row")),
            data,
            "."
        ]);
    }
    if season.teams.len() <= MOST_TEAMS {
        let lookalikes = super::teams::lookalikes(context);
        let is_here = |name: &str| season.team_named(name).is_some();
        let slips = lookalikes.iter().filter(|pair| {
            pair.rare.1 <= MOST_SLIPS
                && pair.usual.1 > 2 * pair.rare.1
                && is_here(&pair.rare.0)
                && is_here(&pair.usual.0)
        });
        doubts.extend(slips.take(MOST_SLIPS).map(|pair| {
            let (rare, usual) = (&pair.rare.0, &pair.usual.0);
            let merge = Span::link("Merge them", TeamCommand::Merge(rare.clone(), usual.clone()).into());
            text![format!("“{rare}” may be a slip for "), words::team_named(usual), ". ", merge, "."]
        }));
    }
    doubts.into_iter().map(Block::Notice).collect()
}
