//! Every model side by side, and who deserves a playoff place.

mod consensus;
mod places;

use pennant_charts::{Axis, Dot, Dots, Ink, Line, Plot};
use pennant_core::order::most_first;
use pennant_core::ratings::MODELS;
use pennant_core::season::Season;
use pennant_report::{Block, Chart, Column, Format, Shown, Table, Text, counted, listed, ordinal, text};
pub use places::places;

use self::consensus::{Consensus, Row};
use super::filter::Filter;
use crate::context::Context;
use crate::views::ratings::is_early;
use crate::{Answer, words};

const CHARTED: usize = 20;
const DISPUTES: usize = 5;

/// The whole Ratings view under "All, side by side". `controls` goes under the lead.
pub fn view(context: &Context<'_>, filter: &Filter, controls: Block) -> Answer<Vec<Block>> {
    let season = context.season();
    let fits = context.gather("Running every model", (), MODELS, |&model| context.rated(model).ok());
    if fits.len() < MODELS.len() {
        return Ok(vec![Block::lead("Running every model", ""), controls]);
    }
    let teams: Vec<_> = season.members().filter(|&team| filter.admits(&season.teams[team])).collect();
    let consensus = Consensus::new(fits.iter().flatten().map(|rated| &**rated), &teams);
    if consensus.rows.is_empty() || consensus.models.len() < 2 {
        return Ok(vec![
            Block::lead(
                "No results to compare the models on",
                "They need a row for each game, with its score.",
            ),
            controls,
        ]);
    }

    let mut blocks = vec![lead(&season, &consensus, filter), controls];
    let mut disputes = vec![Block::heading("Where they disagree")];
    disputes.extend(disagreements(context, &consensus));
    blocks
        .push(Block::Columns(vec![vec![chart(&season, &consensus, context.half_width()).into()], disputes]));
    blocks.push(table(context, &consensus, filter).into());
    let absent = MODELS
        .iter()
        .map(|model| model.about())
        .filter(|about| consensus.models.iter().all(|it| it.name != about.name));
    let absent = listed(absent.map(|about| about.title), MODELS.len());
    let absent = if absent.is_empty() { absent } else { text![" Left out for want of data: ", absent, "."] };
    blocks.push(Block::footnote(text![
        "The consensus orders the teams by their average rank, over the models that rank them.",
        absent
    ]));
    blocks.push(
        context.fold("agreement", "How far each pair of models agrees", || {
            Ok(vec![agreement(&consensus).into()])
        }),
    );
    Ok(blocks)
}

fn lead(season: &Season, consensus: &Consensus, filter: &Filter) -> Block {
    let (best, models) = (&consensus.rows[0], consensus.models.len());
    let among = filter.name().map(|name| format!(" in {name}")).unwrap_or_default();
    let level: Vec<_> = consensus
        .rows
        .iter()
        .take_while(|row| row.place == 1)
        .map(|row| words::team(season, row.team))
        .collect();
    let headline = match best.firsts() {
        _ if level.len() > 1 => text![format!("The models cannot split the top{among}: "), listed(level, 3)],
        _ if is_early(season) => text![
            format!("Too early to say who is best{among}: the models lean to "),
            words::team(season, best.team)
        ],
        firsts if firsts == models => text![
            format!("All {models} models put "),
            words::team(season, best.team),
            format!(" first{among}")
        ],
        firsts => text![
            words::team(season, best.team),
            format!(" is the consensus best{among}, first in {firsts} of {models} models")
        ],
    };
    let others = consensus.rows.iter().filter(|row| row.place > 1 && row.firsts() > 0).take(3).map(|row| {
        let backers = consensus.models.iter().zip(&row.ranks).filter(|(_, rank)| **rank == Some(1));
        text![
            words::team(season, row.team),
            " is first by ",
            listed(backers.map(|(about, _)| about.title), 3),
            ". "
        ]
    });
    Block::lead(
        headline,
        text![
            others.fold(Text::default(), Text::and),
            format!("{} ranked.", counted(consensus.rows.len(), "team"))
        ],
    )
}

fn disagreements(context: &Context<'_>, consensus: &Consensus) -> Vec<Block> {
    let season = &context.season();
    let contenders = consensus.rows.len().min(CHARTED.max(consensus.rows.len() / 5));
    let disputed = consensus.rows[..contenders].iter().filter(|row| row.spread() > 0);
    let disputed = most_first(disputed, |row| row.spread() as f64);
    if disputed.is_empty() {
        return vec![Block::paragraph("Nowhere near the top: every model gives the same order.")];
    }
    let records = season.rated_records();
    let dispute = |row: &&Row| {
        let by =
            |(rank, model): (usize, usize)| format!("{} by {}", ordinal(rank), consensus.models[model].title);
        text![
            words::team(season, row.team),
            format!(
                " ({}) is {} but {}.",
                context.lingo().record(records[row.team]),
                by(row.best),
                by(row.worst)
            )
        ]
    };
    let mut blocks = vec![
        Block::paragraph(format!("Of the top {contenders}, these divide the models most.")),
        Block::List(disputed.iter().take(DISPUTES).map(dispute).collect()),
    ];
    let models = 0..consensus.models.len();
    let likeness =
        |model: usize| models.clone().filter_map(|other| consensus.correlation(model, other)).sum::<f64>();
    if let Some(model) = models.clone().min_by(|&a, &b| likeness(a).total_cmp(&likeness(b))) {
        let about = consensus.models[model];
        blocks.push(Block::paragraph(format!(
            "{} agrees least with the others. Its method: {}",
            about.title, about.summary
        )));
    }
    blocks
}

fn chart(season: &Season, consensus: &Consensus, width: f64) -> Chart {
    let rows = || consensus.rows.iter().take(CHARTED).zip((0_u8..).map(f64::from));
    let name = |row: &Row| season.teams[row.team].name.as_str();
    let range = |(row, y): (&Row, f64)| {
        Line::new([(row.best.0 as f64, y), (row.worst.0 as f64, y)], Ink::Grid).width(7.0)
    };
    let mean = |(row, y): (&Row, f64)| {
        Dot::new((row.mean, y), Ink::Accent).radius(4.5).team(name(row)).tip(format!(
            "{}\nAverage rank {:.1}",
            name(row),
            row.mean
        ))
    };
    let mut dots: Vec<Dot> = rows().map(mean).collect();
    for (row, y) in rows() {
        dots.extend(row.ranks.iter().flatten().map(|&rank| {
            let backers = consensus.models.iter().zip(&row.ranks).filter(|(_, other)| **other == Some(rank));
            let tip = format!(
                "{}\n{} by {}",
                name(row),
                ordinal(rank),
                Text::list(backers.map(|(about, _)| about.title))
            );
            Dot::new((rank as f64, y), Ink::Muted.at(0.55)).radius(2.5).team(name(row)).tip(tip)
        }));
    }
    Plot::new("consensus", format!("The consensus top {}", rows().count()), width)
        .caption("Each grey dot is one model’s rank, and the blue dot their average.")
        .height(60.0 + 21.0 * rows().count() as f64)
        .x(Axis::new("Rank").whole())
        .y(Axis::categories(rows().map(|(row, _)| name(row))).reversed())
        .marks(rows().map(range))
        .mark(Dots::new(dots))
        .draw()
}

fn table(context: &Context<'_>, consensus: &Consensus, filter: &Filter) -> Table {
    let season = &context.season();
    let records = season.rated_records();
    let title = filter
        .name()
        .map_or("Every model’s ranks".to_owned(), |name| format!("Every model’s ranks within {name}"));
    let table = Table::of("comparison", title, &consensus.rows)
        .column(Column::new("consensus", "Consensus", Format::Rank, "Its place by average rank."), |row| {
            row.place
        })
        .column(Column::team(), |row| words::team_cell(season, row.team));
    let mut table = context.lingo().record_columns(table, |row| records[row.team]);
    for (index, about) in consensus.models.iter().enumerate() {
        let help = format!("Its rank by {}. {}", about.title, about.summary);
        table = table
            .column(Column::new(about.name, about.short_title, Format::Rank, help), |row| row.ranks[index]);
    }
    table
        .column(Column::new("average", "Average", Format::Decimal(1), "The mean of its ranks."), |row| {
            row.mean
        })
        .column(
            Column::new(
                "spread",
                "Spread",
                Format::Decimal(0),
                "Places between its best rank and its worst.",
            ),
            |row| row.spread(),
        )
        .build()
}

fn agreement(consensus: &Consensus) -> Table {
    let mut table = Table::of("agreement", "Agreement between the models", 0..consensus.models.len())
        .caption("The correlation of two models’ ranks: 1 is the same order, and 0 no relation.")
        .column(Column::text("model", "Model"), |&model| consensus.models[model].title);
    for (other, about) in consensus.models.iter().enumerate() {
        let column =
            Column::new(about.name, about.short_title, Format::Decimal(2), about.summary).shown(Shown::Heat);
        table = table.column(column, |&model| consensus.correlation(model, other).filter(|_| model != other));
    }
    table.build()
}
