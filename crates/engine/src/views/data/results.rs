//! The user's corrections, the postseason's start, and the download of the games.

use pennant_core::order::distinct;
use pennant_core::season::{Change, Cutoff, GameEdit, Stage, Status};
use pennant_report::{
    Action, Block, Cell, Choice, Column, Control, Field, Input, Span, Table, counted, text,
};

use super::{DataCommand, games};
use crate::context::Context;
use crate::edits::RECORDING;
use crate::words;

pub fn section(context: &Context<'_>) -> Vec<Block> {
    let season = context.recorded();
    if !season.totals.is_empty() {
        return Vec::new();
    }
    let record = Span::link("record it in Games", Action::go(&[("view", "games"), (RECORDING, "true")]));
    let mut blocks = vec![
        Block::heading("Results"),
        Block::paragraph(text![
            "To add a real result, correct one, or mark a forfeit or an exhibition, ",
            record,
            ". It becomes part of your data, and of any link that you share."
        ]),
        Block::Controls(postseason(context)),
    ];
    let corrections = &context.document().recipe.amendments.corrections;
    if !corrections.is_empty() {
        let title = format!("{} that you recorded or corrected", counted(corrections.len(), "game"));
        blocks.push(context.fold("corrections", title, || Ok(vec![corrections_table(corrections).into()])));
    }
    blocks.push(context.fold("download", "Download the games", || Ok(downloads(context))));
    blocks
}

fn postseason(context: &Context<'_>) -> Vec<Control> {
    let season = context.recorded();
    let chosen = context.document().recipe.amendments.regular_season_ends.get(&season.year);
    let by_day = |day| Choice::new(format!("{day}"), format!("After {}", words::day(season, day)));
    let current = match chosen {
        None => Choice::new("", ""),
        Some(Cutoff::Latest) => Choice::new("none", ""),
        Some(Cutoff::Week(week)) => Choice::new(week.to_string(), ""),
        Some(&Cutoff::Day(day)) => by_day(day),
    };
    let weeks =
        season.games.iter().filter(|game| game.stage != Stage::Exhibition).filter_map(|game| game.week);
    let mut choices = vec![Choice::new("", "As the data says"), Choice::new("none", "Never")];
    choices.extend(
        distinct(weeks).iter().map(|week| Choice::new(week.to_string(), format!("After week {week}"))),
    );
    choices.extend((!current.label.is_empty()).then(|| current.clone()));

    let command = || DataCommand::Postseason(season.year);
    let day = if current.label.is_empty() { "" } else { &current.value };
    let by_date = Field::new("Or after the date", day, Input::Date).on(command());
    let has_dates = !season.day_numbers && season.games.iter().any(|game| game.day.is_some());
    let by_week = Field::select("Postseason starts", &current.value, choices).on(command());
    season.has_order().then_some(by_week).into_iter().chain(has_dates.then_some(by_date)).collect()
}

fn corrections_table(corrections: &[GameEdit]) -> Table {
    let described = |edit: &&GameEdit| {
        let [first, second] = &edit.game.teams;
        let Change::Set(fixture) = &edit.change else { return format!("{first} v {second}: dropped") };
        let (home, away) = if fixture.first_hosts { (first, second) } else { (second, first) };
        match fixture.status {
            Status::Played(score) => format!("{home} {}–{} {away}", score.home, score.away),
            status => format!("{home} v {away}: {}", status.name()),
        }
    };
    let undo = |edit: &&GameEdit| {
        Control::button("Take back", DataCommand::Uncorrect(edit.game.clone())).help(described(edit))
    };
    Table::of("corrections", "Your corrections", corrections.iter().rev())
        .column(Column::text("game", "Game"), described)
        .column(Column::text("undo", "Undo"), |edit| Cell::Controls(vec![undo(edit)]))
        .build()
}

fn downloads(context: &Context<'_>) -> Vec<Block> {
    let league = context.league();
    let every = context.view.flag("every_season");
    let seasons = if every { &league.seasons[..] } else { std::slice::from_ref(context.recorded()) };
    let table = games::table(seasons);
    let text = table.to_csv(&(0..table.rows()).collect::<Vec<_>>());
    let mut controls = vec![Control::button(
        "Download CSV",
        Action::Download { name: format!("{} games.csv", league.title), text },
    )];
    controls.extend(
        (league.seasons.len() > 1)
            .then(|| Field::toggle("Every season", every).on(Action::choose("every_season"))),
    );
    vec![
        Block::paragraph(format!(
            "{} with your corrections, names and groups, and without any what-if. Open the file here again and you get the same season.",
            counted(table.rows(), "game")
        )),
        Block::Controls(controls),
    ]
}
