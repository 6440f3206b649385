//! The `pennant` command: arguments in, a table out.

mod arguments;
mod json;
mod reading;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use arguments::{Arguments, LINK, Output};
use clap::Parser;
use pennant_engine::{Answer, Document, Refusal, TABLES, Unhurried, Work, choose_setting, link_source};
use pennant_report::protocol::Extent;
use pennant_report::{Table, View};

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    match run(&arguments).and_then(|text| print(&text)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(refusal) => {
            eprintln!("pennant: {refusal}");
            ExitCode::FAILURE
        }
    }
}

/// A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> Answer<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

fn run(arguments: &Arguments) -> Answer<String> {
    let work = open(arguments)?;
    work.notices().iter().for_each(|notice| eprintln!("{notice}"));
    let mut view = work.shared_view().cloned().unwrap_or_default();
    choose_view(arguments, &mut view);
    if arguments.table == LINK {
        let extent = Extent { statistics: arguments.statistics, everything: arguments.everything };
        return Ok(format!("#{}\n", work.link(&view, extent)?));
    }
    let kind = TABLES.iter().find(|kind| kind.name == arguments.table).expect("clap admits only these names");
    let (table, notes) = work.table(kind, &view)?;
    notes.iter().for_each(|note| eprintln!("{note}"));
    Ok(render(&table, arguments.format))
}

fn open(arguments: &Arguments) -> Answer<Work> {
    let mut work = match (&arguments.link, &arguments.demo) {
        (Some(link), _) => Work::open(vec![link_source(link)?], None, &Unhurried)?,
        (_, Some(demo)) => Work::open(vec![demo.source()], None, &Unhurried)?,
        _ if arguments.files.is_empty() => {
            return Err(Refusal("Name a file, or give --link or --demo.".into()));
        }
        _ => reading::open(&arguments.files, &arguments.reading)?,
    };
    let mut document: Document = work.document().clone();
    let scenario = &mut document.scenario;
    scenario.seasons = arguments.season.unwrap_or(scenario.seasons);
    scenario.regular_only |= arguments.regular;
    if let Some(cutoff) = arguments.through {
        scenario.set_cutoff(cutoff);
    }
    for (name, value) in &arguments.set {
        choose_setting(&mut scenario.settings, name, value)?;
    }
    work.change(document, &Unhurried)?;
    Ok(work)
}

fn choose_view(arguments: &Arguments, view: &mut View) {
    let model = &arguments.model;
    for (name, value) in
        [("view", &arguments.view), ("team", &arguments.team), ("model", model), ("chances", model)]
    {
        if let Some(value) = value {
            view.set(name, value);
        }
    }
}

fn render(table: &Table, output: Output) -> String {
    let rows: Vec<usize> = (0..table.rows()).collect();
    match output {
        Output::Csv => table.to_csv(&rows),
        Output::Json => json::render(table),
        Output::Markdown => table.to_markdown(&rows, ""),
        Output::Html => table.to_html(&rows, ""),
    }
}
