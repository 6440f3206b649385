//! The first rows of each file, with the role of each column to check and change.

use pennant_core::order::Ordered;
use pennant_import::{DateOrder, Field as Of, HomeSide, Layout, Preview, Question, Role};
use pennant_report::{Action, Block, Cell, Choice, Column, Control, Field, Format, Mark, Table, counted};

use super::commands::{DataCommand, TableCommand};
use crate::context::Visit;

/// A table with more columns than this shows only those in use, until asked.
const NARROW: usize = 12;
const EVERY_COLUMN: &str = "every_column";

/// What must be answered before there is a season.
pub fn question(visit: &Visit<'_>) -> Vec<Block> {
    let read = &visit.work.loaded.read;
    let (Some((question, wording)), Some(table)) = (&read.question, read.tables.first()) else {
        return vec![Block::notice("The data holds no games.")];
    };
    let (headline, detail) = wording
        .split_inclusive("? ")
        .next()
        .filter(|start| start.len() < wording.len())
        .map_or(("Check how the columns are read.", wording.as_str()), |start| wording.split_at(start.len()));
    let mut buttons = Vec::new();
    let detail = match question {
        Question::Columns => {
            if matches!(table.layout, Layout::Games(_)) {
                buttons
                    .push(Control::button("There are no scores yet", command(table, TableCommand::NoScores)));
            }
            format!(
                "{detail} Choose a role above each column that matters: the two teams, their scores and any date. The season opens as soon as it can."
            )
        }
        Question::DateOrder => {
            let choose =
                |label, order| Control::button(label, command(table, TableCommand::DateOrder(Some(order))));
            buttons.extend([
                choose("Day first", DateOrder::DayFirst),
                choose("Month first", DateOrder::MonthFirst),
            ]);
            detail.to_owned()
        }
    };
    buttons.extend(remedies(visit, table));
    vec![Block::lead(headline.trim(), detail), Block::Controls(buttons), first_rows(table, true).into()]
}

pub fn section(visit: &Visit<'_>) -> Vec<Block> {
    let tables = &visit.work.loaded.read.tables;
    let mut kinds: Vec<(&Preview, usize)> = Vec::new();
    for table in tables {
        match kinds.iter_mut().find(|(first, _)| first.key == table.key) {
            Some((_, count)) => *count += 1,
            None => kinds.push((table, 1)),
        }
    }
    kinds.order_by_key(|(table, _)| !matches!(table.layout, Layout::Games(_)));
    let chosen =
        kinds.iter().find(|(table, _)| visit.view.get("table") == Some(&table.key)).or(kinds.first());
    let Some(&(table, alike)) = chosen else { return Vec::new() };

    let mut controls = Vec::new();
    if kinds.len() > 1 {
        let choices = kinds.iter().map(|(table, alike)| Choice::new(&table.key, label(table, *alike)));
        controls.push(Field::select("File", &table.key, choices).on(Action::choose("table")));
    }
    controls.extend(answers(table, alike));
    let is_wide =
        table.columns.len() > NARROW && table.columns.iter().any(|column| column.role == Role::Ignore);
    let shows_all = visit.view.flag(EVERY_COLUMN) || !is_wide || table.layout == Layout::Unknown;
    if is_wide {
        controls.push(
            Field::toggle(format!("Show all {} columns", table.columns.len()), shows_all)
                .on(Action::choose(EVERY_COLUMN)),
        );
    }
    controls.extend(remedies(visit, table));
    let more = "More weeks, earlier seasons, or a list of teams with their groups.";
    controls.push(Control::button("Add files", Action::AddFiles).help(more));
    let rows = Table { title: label(table, alike), ..first_rows(table, shows_all) };
    vec![Block::heading("Columns"), rows.into(), Block::Controls(controls)]
}

fn label(table: &Preview, alike: usize) -> String {
    if alike > 1 {
        format!("{} and {} like it", table.name, counted(alike - 1, "other"))
    } else {
        table.name.clone()
    }
}

fn command(table: &Preview, command: TableCommand) -> DataCommand {
    DataCommand::Table(table.key.clone(), command)
}

fn answers(table: &Preview, alike: usize) -> Vec<Control> {
    let mut controls = Vec::new();
    if let Some(side) = table.answers.home_side {
        let choices = HomeSide::ALL
            .into_iter()
            .zip(["Left team", "Right team", "Neither"])
            .map(|(side, label)| Choice::new(side.name(), label));
        controls
            .push(Field::tabs("At home", side.name(), choices).on(command(table, TableCommand::HomeSide)));
    }
    if let Some(order) = table.answers.date_order {
        let choices = DateOrder::ALL.map(|order| Choice::new(order.name(), order.title()));
        controls.push(
            Field::select("Dates are", order.name(), choices)
                .on(command(table, TableCommand::DateOrder(None))),
        );
    }
    let is_dated =
        table.columns.iter().any(|column| matches!(column.role, Role::Date | Role::Season | Role::Month));
    // Files with one header share their answers, and they may be of different years.
    if alike == 1
        && (table.answers.year.is_some()
            || !is_dated && !matches!(table.layout, Layout::Teams | Layout::Unknown))
    {
        let year = table.answers.year.map(|year| year.to_string()).unwrap_or_default();
        controls.push(Field::number("Season starts in", year, "Year").on(command(table, TableCommand::Year)));
    }
    controls
}

/// Leaving a table out, and taking back what has been said of it.
fn remedies(visit: &Visit<'_>, table: &Preview) -> Vec<Control> {
    let (work, mut controls) = (visit.work, Vec::new());
    let has_others = work.loaded.read.tables.iter().any(|other| other.key != table.key)
        || (work.question().is_some() && work.sources.len() > 1);
    if has_others {
        controls.push(
            Field::toggle("Leave this one out", table.answers.skip).on(command(table, TableCommand::Skip)),
        );
    }
    if work.document.recipe.reading.tables.contains_key(&table.key) {
        controls.push(Control::button("Forget my choices", command(table, TableCommand::Reset)));
    }
    controls
}

fn first_rows(table: &Preview, shows_all: bool) -> Table {
    let choices: Vec<Choice> = Role::choices(table.sides)
        .into_iter()
        .map(|role| Choice::new(role.to_string(), role.title()).under(menu_group(role, table)))
        .collect();
    // The roles stand in the first row, above the file's own.
    let rows = [None].into_iter().chain(table.rows.iter().map(Some));
    let mut builder = Table::of("columns", table.name.clone(), rows)
        .caption(match table.layout {
            Layout::Games(_) => "The first rows, and what each column is read as.",
            Layout::Totals => "Read as season totals, one row a team.",
            Layout::Teams => "Read as a list of teams.",
            Layout::Unknown => "The first rows. They are not read as games yet.",
        })
        .marks(|row| if row.is_none() { Mark::Highlight } else { Mark::None })
        .column(Column::new("line", "Line", Format::Rank, "The row’s line in the file."), |row| {
            row.map(|(line, _)| *line)
        });
    for (index, column) in
        table.columns.iter().enumerate().filter(|(_, column)| shows_all || column.role != Role::Ignore)
    {
        let title =
            if column.label.is_empty() { format!("Column {}", index + 1) } else { column.label.clone() };
        let role = Field::select(format!("Role of {title}"), column.role.to_string(), choices.clone())
            .on(command(table, TableCommand::Role(index)));
        builder = builder.column(Column::text(format!("column_{}", index + 1), title), |row| match row {
            Some((_, cells)) => Cell::Text(cells[index].clone()),
            None => Cell::Controls(vec![role.clone()]),
        });
    }
    builder.build()
}

fn menu_group(role: Role, table: &Preview) -> &'static str {
    match role {
        Role::Ignore => "",
        Role::Of(party, _) if !table.sides.contains(&party) => "Other layouts",
        Role::Of(_, Of::Name | Of::Score) => "Teams and scores",
        Role::Of(_, Of::Stat(_) | Of::SackYards | Of::Odds) => "Statistics",
        Role::Of(..) => "About a team",
        Role::Games | Role::Wins | Role::Losses | Role::Ties | Role::Record => "Season totals",
        _ => "The game",
    }
}
