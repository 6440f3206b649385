//! A stand-in for the page.

use std::path::{Path, PathBuf};

use pennant_engine::{Engine, Unhurried};
use pennant_report::protocol::{Demo, Document, Extent, Opened, Reply, Request, Source};
use pennant_report::{Action, Block, Cell, Report, Table, View};

pub const HEADER: &str = "date,home,away,home_score,away_score\n";

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub fn source(text: impl Into<Vec<u8>>) -> Source {
    Source { name: "games.csv".into(), bytes: text.into(), url: None }
}

pub fn shared(path: &str) -> Source {
    source(std::fs::read(in_project("../shared/data").join(path)).unwrap())
}

#[derive(Default)]
pub struct Page {
    engine: Engine,
    pub view: View,
    pub document: Document,
}

impl Page {
    pub fn try_open(source: Source) -> Result<Self, String> {
        let mut page = Self::default();
        page.view = page
            .opened(Request::Open { sources: vec![source], document: Document::new() })?
            .view
            .unwrap_or_default();
        Ok(page)
    }

    pub fn open(source: Source) -> Self {
        Self::try_open(source).unwrap()
    }

    pub fn demo(demo: Demo) -> Self {
        let Ok(Reply::Source(source)) = Self::default().ask(Request::Demo(demo)) else { panic!("no demo") };
        Self::open(source)
    }

    pub fn ask(&mut self, request: Request) -> Result<Reply, String> {
        match self.engine.answer(request, &Unhurried) {
            Reply::Refused(reason) => Err(reason),
            reply => Ok(reply),
        }
    }

    pub fn opened(&mut self, request: Request) -> Result<Opened, String> {
        let Reply::Opened(opened) = self.ask(request)? else { panic!("not opened") };
        self.document = opened.document.clone();
        Ok(opened)
    }

    pub fn go(&mut self, query: &str) -> &mut Self {
        self.view = View::from_query(query);
        self
    }

    pub fn report(&mut self) -> Report {
        let Ok(Reply::Report(report)) =
            self.ask(Request::Show { view: self.view.clone(), width: 1000.0, patient: true })
        else {
            panic!("no report")
        };
        report
    }

    pub fn table(&mut self, id: &str) -> Table {
        let blocks = self.report().blocks;
        let found = Block::flatten(&blocks).into_iter().find_map(|block| match block {
            Block::Table(table) if table.id == id => Some(table.clone()),
            _ => None,
        });
        found.unwrap_or_else(|| panic!("no table {id} in {blocks:?}"))
    }

    /// A cell of the ratings table, as it reads.
    pub fn rating_cell(&mut self, team: &str, column: &str) -> String {
        let table = self.go("view=ratings").table("ratings");
        let row =
            table.column("team").unwrap().cells.iter().position(|cell| *cell == Cell::team(team)).unwrap();
        table.column(column).unwrap().display(row)
    }

    pub fn headline(&mut self, query: &str) -> String {
        let Block::Lead { headline, .. } = &self.go(query).report().blocks[0] else { panic!("no lead") };
        headline.to_string()
    }

    pub fn banner(&mut self) -> String {
        let paragraphs = self.report().what_if.into_iter();
        paragraphs
            .filter_map(
                |block| if let Block::Paragraph(text) = block { Some(text.to_string()) } else { None },
            )
            .collect()
    }

    /// Uses the first control, button, form or score field on screen that has this label.
    pub fn try_operate(&mut self, label: &str, inputs: &[&str]) -> Result<(), String> {
        let Report { controls, what_if, blocks, .. } = self.report();
        let all = [vec![Block::Controls(controls)], what_if, blocks].concat();
        let mut offered = Block::flatten(&all).into_iter().flat_map(actions);
        let Some((_, Action::Command(command), is_reversed)) = offered.find(|(name, ..)| name == label)
        else {
            panic!("no command “{label}”")
        };
        let mut inputs: Vec<String> = inputs.iter().map(ToString::to_string).collect();
        if is_reversed {
            inputs.reverse();
        }
        let Reply::Changed(changed) =
            self.ask(Request::Act { command: command.into(), inputs, view: self.view.clone() })?
        else {
            panic!("not changed")
        };
        self.document = changed.document;
        Ok(())
    }

    pub fn operate(&mut self, label: &str, inputs: &[&str]) -> &mut Self {
        self.try_operate(label, inputs).unwrap();
        self
    }

    /// Makes the first `count` picks on offer.
    pub fn pick(&mut self, count: usize) {
        let table = self.go("view=games&week=all").table("games");
        let buttons =
            table.columns.iter().find(|column| column.name.starts_with("pick")).unwrap().cells.iter();
        let buttons =
            buttons.filter_map(|cell| if let Cell::Controls(buttons) = cell { Some(buttons) } else { None });
        for (index, buttons) in buttons.take(count).enumerate() {
            let Action::Command(command) = buttons[index * index / 3 % 2].action.clone() else {
                panic!("not a command")
            };
            let reply = self.ask(Request::Act {
                command: command.into(),
                inputs: Vec::new(),
                view: self.view.clone(),
            });
            let Ok(Reply::Changed(changed)) = reply else { panic!("not picked") };
            self.document = changed.document;
        }
    }

    pub fn link(&mut self, extent: Extent) -> String {
        let Ok(Reply::Link(link)) = self.ask(Request::Share { view: self.view.clone(), extent }) else {
            panic!("no link")
        };
        link
    }
}

/// With each label and action, whether the label is that of the second of two score fields.
fn actions(block: &Block) -> Vec<(String, Action, bool)> {
    let of_cell = |cell: &Cell| match cell {
        Cell::Controls(controls) => actions(&Block::Controls(controls.clone())),
        Cell::Score(entry) => {
            [0, 1].map(|side| (entry.labels[side].clone(), entry.action.clone(), side == 1)).into()
        }
        _ => Vec::new(),
    };
    match block {
        Block::Controls(controls) => controls
            .iter()
            .map(|control| (control.field.label.clone(), control.action.clone(), false))
            .collect(),
        Block::Form(form) => vec![(form.submit.clone(), form.action.clone(), false)],
        Block::Table(table) => {
            table.columns.iter().flat_map(|column| &column.cells).flat_map(of_cell).collect()
        }
        _ => Vec::new(),
    }
}
