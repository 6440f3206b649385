//! Merging and renaming teams, marking guests, and setting classes, conferences and divisions.

use std::collections::BTreeMap;
use std::rc::Rc;

use pennant_core::season::{Cutoff, Season, Team};
use pennant_import::Lookalike;
use pennant_report::{
    Block, Cell, Column, Control, Field, Form, Format, Input, Mark, Shown, Span, Table, Text, counted, text,
};

use super::commands::{Group, TeamCommand};
use crate::context::Context;
use crate::views::filter::typed_team_field;

pub fn section(context: &Context<'_>) -> Vec<Block> {
    let (season, amendments) = (context.recorded(), &context.document().recipe.amendments);
    let mut blocks = vec![Block::heading("Teams")];
    let renamed = |(old, new): (&String, &String)| -> Text {
        text![
            format!("“{old}” is shown as "),
            Span::team(new),
            ". ",
            Span::link("Undo", TeamCommand::RestoreName(old.clone()).into())
        ]
    };
    blocks.extend(
        (!amendments.renames.is_empty())
            .then(|| Block::List(amendments.renames.iter().map(renamed).collect())),
    );

    let lookalikes = lookalikes(context);
    if !lookalikes.is_empty() {
        let title = format!("{} of names may be the same team", counted(lookalikes.len(), "pair"));
        blocks.push(context.fold("lookalikes", title, || Ok(vec![suggestions(&lookalikes).into()])));
    }
    blocks.push(context.fold("rename", "Merge or rename a team", || Ok(rename(season))));
    blocks.push(context.fold("teams", "Guests, classes, conferences and divisions", || {
        let guests = "A guest is an opponent that the data does not really cover. Its games count, but tables leave it out.";
        Ok([Block::paragraph(guests)].into_iter().chain(class_switches(season)).chain([roster(season).into()]).collect())
    }));
    blocks.push(context.fold("list", "Paste a list of teams", || Ok(paste(!amendments.members.is_empty()))));
    blocks
}

pub fn lookalikes(context: &Context<'_>) -> Rc<Vec<Lookalike>> {
    context
        .real()
        .through(Cutoff::Latest)
        .cached("lookalikes", || pennant_import::lookalikes(context.league()))
}

fn suggestions(lookalikes: &[Lookalike]) -> Table {
    let games = |name: &str| {
        Column::new(name, "Games", Format::Decimal(0), "Under this spelling, in all seasons.")
            .shown(Shown::Wide)
    };
    Table::of("lookalikes", "Spelt nearly alike", lookalikes)
        .caption(
            "They never met, and never had different games on one day. Nothing is merged until you say so.",
        )
        .column(Column::text("name", "One spelling"), |pair| pair.usual.0.clone())
        .column(games("games"), |pair| pair.usual.1)
        .column(Column::text("other_name", "Another"), |pair| pair.rare.0.clone())
        .column(games("other_games"), |pair| pair.rare.1)
        .column(Column::text("merge", "Merge, and keep"), |pair| {
            let keep = |label: &str, kept: &String, other: &String| {
                Control::button(label, TeamCommand::Merge(other.clone(), kept.clone()))
                    .help(format!("Merge {other} into {kept}"))
            };
            Cell::Controls(vec![
                keep("First", &pair.usual.0, &pair.rare.0),
                keep("Second", &pair.rare.0, &pair.usual.0),
            ])
        })
        .build()
}

fn rename(season: &Season) -> Vec<Block> {
    let moved = Field::toggle("A club that moved", false)
        .help("Each season keeps its own name, and the two share one history.");
    vec![
        Block::paragraph(
            "Give a team a new name, or another team’s name to merge the two. It holds for every season, and for next week’s file.",
        ),
        Form::new(
            vec![typed_team_field(season, "Team", ""), typed_team_field(season, "New name", ""), moved],
            "Rename",
            TeamCommand::Rename,
        )
        .into(),
    ]
}

/// One switch for each class, so that a whole state or tier can be ranked or left out at once.
fn class_switches(season: &Season) -> Option<Block> {
    let mut classes: BTreeMap<&String, bool> = BTreeMap::new();
    for team in season.teams.iter() {
        if let Some(class) = &team.class {
            *classes.entry(class).or_default() |= !team.guest;
        }
    }
    let switch = |(class, is_ranked): (&String, bool)| {
        Field::toggle(format!("Rank {class}"), is_ranked).on(TeamCommand::RankClass(class.clone()))
    };
    (2..=60).contains(&classes.len()).then(|| Block::Controls(classes.into_iter().map(switch).collect()))
}

fn roster(season: &Season) -> Table {
    let mut games = vec![0_usize; season.teams.len()];
    season.games.iter().flat_map(|game| game.sides()).for_each(|side| games[side.team] += 1);
    let (guests, members): (Vec<_>, Vec<_>) =
        season.teams.iter().zip(games).partition(|(team, _)| team.guest);
    let mut table = Table::of("teams", "Teams", members.into_iter().chain(guests))
        .caption("Type in a cell to change it, in every season.")
        .marks(|(team, _)| if team.guest { Mark::Muted } else { Mark::None })
        .column(Column::team(), |(team, _)| Cell::team(&team.name))
        .column(
            Column::new("games", "Games", Format::Decimal(0), "Listed this season, played or not.")
                .shown(Shown::Wide),
            |(_, games)| *games,
        )
        .column(Column::text("guest_switch", "Guest"), |(team, _)| {
            Cell::Controls(vec![
                Field::toggle(format!("{} is a guest", team.name), team.guest)
                    .on(TeamCommand::Guest(team.name.clone())),
            ])
        })
        .column(Column::data("guest"), |(team, _)| team.guest);
    for (group, title) in
        [(Group::Class, "Class"), (Group::Conference, "Conference"), (Group::Division, "Division")]
    {
        let held = |team: &Team| {
            [&team.class, &team.conference, &team.division][group as usize].clone().unwrap_or_default()
        };
        let field = |team: &Team| {
            Field::text(format!("{title} of {}", team.name), held(team), "")
                .on(TeamCommand::Group(team.name.clone(), group))
        };
        table = table
            .column(Column::text(format!("set_{}", title.to_lowercase()), title), |(team, _)| {
                Cell::Controls(vec![field(team)])
            })
            .column(Column::data(title.to_lowercase()), |(team, _)| held(team));
    }
    table.build()
}

fn paste(has_list: bool) -> Vec<Block> {
    let example = "Team, Class, Conference, Division\nAlder, 6A, Region 1, North\nBirch, 6A, Region 1, South";
    let fields = vec![
        Field::new("Teams", "", Input::Lines { placeholder: example.into() }),
        Field::toggle("Every other team is a guest", true),
    ];
    let mut blocks = vec![
        Block::paragraph(
            "One team a line, typed or copied from a spreadsheet. A first line may name the columns: team, class, \
             conference, division and colour. Without one, they are team, conference and division.",
        ),
        Form::new(fields, "Apply the list", TeamCommand::List).into(),
    ];
    blocks.extend(has_list.then(|| {
        Block::Controls(vec![Control::button(
            "Stop treating unlisted teams as guests",
            TeamCommand::ForgetList,
        )])
    }));
    blocks
}
