//! The Accuracy view: which model should I trust?

mod board;
mod charts;
mod games;
mod measures;
mod replays;
mod tables;
#[cfg(test)]
mod tests;

pub use games::{game_columns, games_section, team_section};
pub use tables::{backtest_table, predictions_table};

use pennant_core::backtest::Measure;
use pennant_core::order::Ordered;
use pennant_core::ratings::efficiency::Efficiency;
use pennant_core::ratings::{MODELS, Model, Reads};
use pennant_report::{Action, Block, Choice, Control, Field, Format, Span, Text, counted, listed, text};

use self::board::{Board, LINE, Row, Standings};
use self::measures::{MEASURES, Shape};
use crate::Answer;
use crate::context::Context;

const TOO_FEW_GAMES: usize = 20;
/// Unasked, the view replays as many recent seasons as keep it quick.
const USUAL_SPANS: [usize; 3] = [5, 3, 1];
const USUAL_GAMES: usize = 4000;
const SPANS: [usize; 5] = [1, 3, 5, 10, 20];

/// Whether the view, as it stands, replays earlier seasons, so that a link to it must carry them.
pub fn needs_earlier_seasons(context: &Context<'_>) -> bool {
    span(context) > 1
}

/// How many seasons are replayed, ending with the one shown.
fn span(context: &Context<'_>) -> usize {
    let seasons = &context.league().seasons[..=context.index];
    let games = |span: usize| seasons.iter().rev().take(span).map(|season| season.games.len()).sum::<usize>();
    let usual = || USUAL_SPANS.into_iter().find(|&span| games(span) <= USUAL_GAMES).unwrap_or(1);
    context.view.number("seasons").map_or_else(usual, |chosen| chosen as usize).clamp(1, seasons.len())
}

fn span_control(context: &Context<'_>) -> Option<Control> {
    let (all, chosen) = (context.index + 1, span(context));
    let mut spans: Vec<usize> = SPANS.into_iter().filter(|&span| span < all).chain([chosen, all]).collect();
    spans.order();
    spans.dedup();
    let choice = |span: usize| match span {
        1 => Choice::new("1", "This season"),
        _ => Choice::new(
            span.to_string(),
            format!("{} {span} seasons", if span == all { "All" } else { "Last" }),
        ),
    };
    (all > 1).then(|| {
        Field::select("Replay", chosen.to_string(), spans.into_iter().map(choice))
            .on(Action::choose("seasons"))
    })
}

pub fn view(context: &Context<'_>) -> Answer<Vec<Block>> {
    context.require_games("Checking predictions needs")?;
    let real = context.real();
    let seasons = real.seasons_so_far().split_off(context.index + 1 - span(context));
    let mut controls: Vec<Control> = span_control(context).into_iter().collect();
    let Some(board) = Board::of(&real, &seasons) else {
        let lead =
            Block::lead("Replaying the games", "Each model predicts every day from the days before it.");
        return Ok(vec![lead, Block::Controls(controls)]);
    };
    let offered = &MEASURES[..MEASURES.len() - usize::from(!board.has_draws())];
    let shape =
        offered.iter().find(|shape| context.view.get("measure") == Some(shape.name)).unwrap_or(&offered[0]);
    let choices = offered.iter().map(|shape| Choice::new(shape.name, shape.title));
    let standings = match board.standings(shape.measure) {
        Ok(standings) => standings,
        Err(refusal) => {
            return Ok(vec![Block::lead("Nothing to check yet", refusal.0), Block::Controls(controls)]);
        }
    };
    controls
        .push(Field::select("Rank by", shape.name, choices).help(shape.help).on(Action::choose("measure")));
    let model = context.chance_model_control();
    controls.push(Control { field: Field { label: "Look closely at".into(), ..model.field }, ..model });

    let chosen = standings.rows.iter().find(|row| row.entrant.name == context.chance_model().about().name);
    let subject = chosen.map_or(standings.leader, |row| row.entrant);
    let pictures = [
        charts::gaps(&standings, shape, context.half_width()),
        charts::calibration(subject, context.half_width()),
    ];
    let mut blocks = vec![
        lead(&standings, shape, &seasons, board.has_draws()),
        Block::Controls(controls),
        Block::Columns(pictures.into_iter().map(|chart| vec![chart.into()]).collect()),
        tables::scoreboard(&standings, shape, offered).into(),
    ];
    blocks.extend(charts::by_week(&board, subject, shape, context.width()).map(Block::from));
    blocks.extend(in_sample(&real, &board));
    blocks.push(Block::footnote(small_print(context, &board, &seasons).join(" ")));
    Ok(blocks)
}

fn lead(standings: &Standings<'_>, shape: &Shape, seasons: &[Context<'_>], has_draws: bool) -> Block {
    let (leader, rows) = (standings.leader, &standings.rows);
    let is_rival = |row: &&Row<'_>| row.rank.is_some() && row.entrant.name != leader.name;
    let close: Vec<&str> = rows
        .iter()
        .filter(is_rival)
        .filter(|row| row.gap.is_none_or(|gap| gap.could_be_luck()))
        .map(|row| row.entrant.title)
        .collect();
    let is_level = |row: &&Row<'_>| row.gap.is_some_and(|gap| shape.is_level(gap.mean));
    let level: Vec<&str> =
        rows.iter().filter(is_rival).filter(is_level).map(|row| row.entrant.title).collect();
    let headline = match close.len() {
        _ if leader.entry.games(Measure::Accuracy) < TOO_FEW_GAMES => {
            "Too few games to tell the models apart".to_owned()
        }
        _ if !level.is_empty() => {
            format!("{} is level at the top with {}", leader.title, listed(level.clone(), 2))
        }
        0 => format!("{} predicts best, by more than luck", leader.title),
        1..=3 => format!("{} has predicted best", leader.title),
        _ => format!("{} leads, but most models are too close to call", leader.title),
    };

    let years = match seasons {
        [first, .., last] => format!(" from {} to {}", first.season_name(), last.season_name()),
        [only] if only.year() != 0 => format!(" in {}", only.season_name()),
        _ => String::new(),
    };
    let noun = if has_draws { "decided game" } else { "game" };
    let mut detail = Text::default();
    if let Some(picked) = leader.entry.score(Measure::Accuracy) {
        let games = counted(leader.entry.games(Measure::Accuracy), noun);
        detail = text![
            format!("Knowing only earlier days, {} picked the winner in ", leader.title),
            Span::strong(Format::Percent(1).show(picked)),
            format!(" of {games}{years}. ")
        ];
    }
    if level.is_empty() && (1..=3).contains(&close.len()) {
        detail = text![detail, "Its lead over ", listed(close, 3), " could be luck. "];
    }
    let line = rows.iter().find(|row| row.entrant.name == LINE).and_then(|row| row.gap);
    let verdict = line.map(|gap| match (shape.measure.as_loss(gap.mean) < 0.0, gap.could_be_luck()) {
        (true, false) => "The betting line did better still.",
        (true, true) => "The betting line did a little better, though that could be luck.",
        (false, true) => "It was level with the betting line, to within luck.",
        (false, false) => "It beat the betting line too.",
    });
    Block::lead(headline, detail.and(verdict.unwrap_or_default()))
}

/// Sets the efficiency model's figure in sample beside its real one.
fn in_sample(context: &Context<'_>, board: &Board) -> Option<Block> {
    let ahead = board.named(Efficiency.about().name)?.entry.score(Measure::Accuracy)?;
    let fitted = context.rated(&Efficiency).ok()?.fit.constant("accuracy")?;
    let [fitted, ahead] = [fitted, ahead].map(|share| Format::Percent(1).show(share));
    Some(Block::paragraph(text![
        Span::strong("In sample, every model looks better. "),
        format!(
            "Efficiency picks {fitted} of the winners in the games that it was fitted to, with each whole season known. Ahead of time it picked {ahead}. Every other figure on this page is out of sample."
        ),
    ]))
}

fn small_print(context: &Context<'_>, board: &Board, seasons: &[Context<'_>]) -> Vec<String> {
    let remembering = MODELS.iter().map(|model| model.about()).filter(|about| about.reads != Reads::Season);
    let mut lines = vec![format!(
        "Each prediction, and every constant behind it, comes from the games of earlier days alone. Only {} remember earlier seasons. No model sees a betting line.",
        Text::list(remembering.map(|about| about.short_title))
    )];
    if board.draws() > 0 {
        let save = if board.has_draws() { " but the three-way score" } else { "" };
        lines.push(format!(
            "Every measure{save} leaves out the {}.",
            counted(board.draws(), context.lingo().tie())
        ));
    }
    let seasons = || seasons.iter().map(Context::recorded);
    let cautions = [
        (
            seasons().any(|season| season.teams.iter().any(|team| team.guest)),
            "Where members meet each other, games against guests inform the models but are not scored.",
        ),
        (
            seasons().any(|season| !season.has_order()),
            "The games have no dates or weeks, so they are replayed in the order of the rows.",
        ),
        (context.is_edited(), "These are the real results, without your what-if."),
    ];
    lines.extend(cautions.into_iter().filter(|caution| caution.0).map(|caution| caution.1.to_owned()));
    lines.extend(board.absences());
    lines
}
