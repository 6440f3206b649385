//! Every row that was dropped, merged or reinterpreted, with its line and a way to undo it.

use pennant_core::spelling::capitalised;
use pennant_import::{Notice, NoticeRow};
use pennant_report::{Block, Cell, Column, Control, Format, Mark, Span, Table, Text, text};

use super::DataCommand;
use crate::context::Visit;

/// A notice with more rows than this gets a section of its own.
const FEW: usize = 12;

pub fn section(visit: &Visit<'_>) -> Vec<Block> {
    let read = &visit.work.loaded.read;
    if read.details.is_empty() {
        return Vec::new();
    }
    let names_files = read.tables.len() > 1;
    let sentence = |notice: &Notice| {
        if names_files {
            format!("{}: {}", notice.file, notice.message)
        } else {
            capitalised(&notice.message)
        }
    };
    let mut blocks = vec![Block::heading("Notices")];

    let remark = |notice: &Notice| -> Text {
        let undo = undo_all(notice).map(|button| text![" ", Span::link(button.field.label, button.action)]);
        text![sentence(notice), if notice.undone { ". Undone." } else { "." }, undo.unwrap_or_default()]
    };
    let line = |notice: &Notice, row: &NoticeRow| -> Text {
        let place = if names_files {
            format!("{}, line {}", notice.file, row.line)
        } else {
            format!("Line {}", row.line)
        };
        let undo =
            undo_row(notice, row).map(|button| text![" ", Span::link(button.field.label, button.action)]);
        let undone = if row.undone { " Undone." } else { "" };
        text![
            Span::strong(place),
            format!(" was {}: {}.{undone}", notice.kind.deed(), row.text),
            undo.unwrap_or_default()
        ]
    };
    let mut items: Vec<Text> = Vec::new();
    for notice in read.details.iter().filter(|notice| notice.rows.len() <= FEW) {
        items.extend(notice.rows.is_empty().then(|| remark(notice)));
        items.extend(notice.rows.iter().map(|row| line(notice, row)));
    }
    blocks.extend((!items.is_empty()).then_some(Block::List(items)));
    for notice in read.details.iter().filter(|notice| notice.rows.len() > FEW) {
        let id = format!(
            "{}-{}",
            notice.kind.name(),
            read.tables.iter().position(|table| table.name == notice.file).unwrap_or(0)
        );
        let title = sentence(notice) + if notice.undone { " (undone)" } else { "" };
        blocks.push(visit.fold(&id, title, || {
            let undo = undo_all(notice).map(|button| Block::Controls(vec![button]));
            Ok(undo.into_iter().chain([rows(&id, notice).into()]).collect())
        }));
    }
    blocks
}

fn undo_all(notice: &Notice) -> Option<Control> {
    let label = match (notice.undone, notice.kind.undoing()?) {
        (true, _) => "Redo".to_owned(),
        (false, undoing) if notice.rows.is_empty() => undoing.to_owned(),
        (false, undoing) => format!("Undo all: {}", undoing.to_lowercase()),
    };
    Some(Control::button(label, DataCommand::Undo(notice.kind.name().to_owned(), !notice.undone)))
}

fn undo_row(notice: &Notice, row: &NoticeRow) -> Option<Control> {
    let (id, undoing) = notice.id_of(row).zip(notice.kind.undoing())?;
    let button = match (notice.undone, row.undone) {
        (true, _) => undo_all(notice)?,
        (false, true) => Control::button("Redo", DataCommand::Undo(id, false)),
        (false, false) => Control::button(undoing, DataCommand::Undo(id, true)),
    };
    Some(button.help(format!("Line {}", row.line)))
}

fn rows(id: &str, notice: &Notice) -> Table {
    Table::of(id, "The rows", &notice.rows)
        .marks(|row| if row.undone { Mark::Muted } else { Mark::None })
        .column(Column::new("line", "Line", Format::Rank, "The row’s line in the file."), |row| row.line)
        .column(Column::text("row", "Row"), |row| row.text.clone())
        .column_if_any(Column::text("undo", "Undo"), |row| {
            undo_row(notice, row).map(|button| Cell::Controls(vec![button]))
        })
        .build()
}
