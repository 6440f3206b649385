//! The banner that says this is a what-if: its changes, and what they move.

use pennant_core::order::Ordered;
use pennant_core::ratings::Scale;
use pennant_core::season::{Change, GameEdit, Season, TeamId};
use pennant_report::{Block, Control, Format, Span, Text, counted, listed, ordinal, text};

use super::scenarios::ScenarioCommand;
use crate::context::{Context, Rated};
use crate::words;

const CHANGES_NAMED: usize = 3;
const MOVERS_NAMED: usize = 3;

pub fn banner(context: &Context<'_>, summary: Text) -> Vec<Block> {
    let mut blocks = vec![Block::Paragraph(summary)];
    blocks.extend(movers(context).map(Block::Paragraph));
    blocks.push(Block::Controls(vec![Control::button("Back to the real results", ScenarioCommand::Clear)]));
    blocks
}

/// `None` for the real results.
pub fn summary(context: &Context<'_>) -> Option<Text> {
    let picks = context.picks().len();
    if !context.is_edited() && picks == 0 {
        return None;
    }
    let mut changes = changes(context);
    changes.extend((picks > 0).then(|| Text::from(counted(picks, "pick"))));
    let title = match context.scenario.title.as_str() {
        "" => "What if: ".to_owned(),
        title => format!("What if “{title}”: "),
    };
    Some(text![Span::strong(title), listed(changes, CHANGES_NAMED), "."])
}

/// Each edit to this season, in words.
pub fn changes(context: &Context<'_>) -> Vec<Text> {
    let (real, lingo) = (context.recorded(), context.lingo());
    let supposed = real.edited(&context.scenario.edits);
    let edits: Vec<&GameEdit> = context.edits().collect();
    let places = |season: &Season| season.locate(edits.iter().map(|edit| &edit.game));
    let describe = |(edit, (before, after)): (&&GameEdit, (Option<usize>, Option<usize>))| {
        let (before, after) =
            (before.map(|index| &real.games[index]), after.map(|index| &supposed.games[index]));
        match (&edit.change, before, after) {
            (Change::Drop, Some(before), _) => text!["no ", lingo.game(real, before)],
            (_, Some(before), Some(after)) => {
                let first = lingo.named_first(after).team;
                let was = before.side_of(first).zip(before.score()).map(|(side, score)| side.points(score));
                let was = was.map(|(scored, allowed)| format!(" (really {scored}–{allowed})"));
                text![lingo.game(&supposed, after), was.unwrap_or_default()]
            }
            (_, None, Some(after)) => text![lingo.game(&supposed, after), " (added)"],
            _ => format!("no {}", edit.game.teams.join(" v ")).into(),
        }
    };
    edits.iter().zip(places(real).into_iter().zip(places(&supposed))).map(describe).collect()
}

/// How far the what-if moves a team's strength. Teams keep their ids under it, and added ones have no past.
pub fn shift(real: &Rated, supposed: &Rated, team: TeamId) -> Option<f64> {
    let strength = |rated: &Rated| Some(rated.about.scale.strength((*rated.fit.ratings.get(team)?)?));
    Some(strength(supposed)? - strength(real)?)
}

pub fn shift_format(scale: Scale) -> Format {
    Format::Move(match scale {
        Scale::Points => 1,
        Scale::Index { decimals, .. } => decimals,
        Scale::Ratio => 2,
    })
}

fn movers(context: &Context<'_>) -> Option<Text> {
    let model = context.is_edited().then(|| context.model())?;
    let (real, supposed, season) =
        (context.real().rated(model).ok()?, context.rated(model).ok()?, context.season());
    let format = shift_format(model.about().scale);
    let mut shifts: Vec<(f64, TeamId)> =
        season.members().filter_map(|team| Some((shift(&real, &supposed, team)?, team))).collect();
    shifts.order_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let describe = |&(shift, team): &(f64, TeamId)| {
        let places = match real.ranking.ranks[team].zip(supposed.ranking.ranks[team]) {
            Some((before, after)) if before != after => {
                format!(" ({} to {})", ordinal(before), ordinal(after))
            }
            _ => String::new(),
        };
        let shown = format.show(shift);
        (!shown.is_empty()).then(|| text![words::team(&season, team), format!("\u{a0}{shown}{places}")])
    };
    let named: Vec<Text> = shifts.iter().take(MOVERS_NAMED).filter_map(describe).collect();
    Some(if named.is_empty() {
        "No rating moves.".into()
    } else {
        text!["Ratings move most for ", Text::list(named), "."]
    })
}
