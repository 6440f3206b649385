//! The Standings and Playoffs views, used as the page uses them.

mod real;

use pennant_engine::{Engine, Host, Unhurried};
use pennant_report::protocol::{Demo, Reply, Request, Source};
use pennant_report::{Action, Block, Cell, Control, Input, Report, Table, View};

struct Page {
    engine: Engine,
    view: View,
}

/// Stops each job after one step.
struct Hurried;

impl Host for Hurried {
    fn out_of_time(&self) -> bool {
        true
    }
}

impl Page {
    fn open(source: Source, query: &str) -> Self {
        let mut engine = Engine::default();
        let reply =
            engine.answer(Request::Open { sources: vec![source], document: Default::default() }, &Unhurried);
        assert!(matches!(reply, Reply::Opened(_)), "{reply:?}");
        Self { engine, view: View::from_query(query) }
    }

    fn demo(demo: Demo, query: &str) -> Self {
        let Reply::Source(source) = Engine::default().answer(Request::Demo(demo), &Unhurried) else {
            panic!()
        };
        Self::open(source, query)
    }

    fn typed(text: &str, query: &str) -> Self {
        Self::open(Source { name: "league.csv".into(), bytes: text.into(), url: None }, query)
    }

    fn report_by(&mut self, host: &dyn Host) -> Report {
        let request = Request::Show { view: self.view.clone(), width: 1100.0, patient: true };
        let Reply::Report(report) = self.engine.answer(request, host) else { panic!() };
        report
    }

    fn blocks(&mut self) -> Vec<Block> {
        Block::flatten(&self.report_by(&Unhurried).blocks).into_iter().cloned().collect()
    }

    fn table(&mut self, id: &str) -> Table {
        let tables = self
            .blocks()
            .into_iter()
            .filter_map(|block| if let Block::Table(it) = block { Some(it) } else { None });
        tables.into_iter().find(|table| table.id == id).unwrap_or_else(|| panic!("no table {id}"))
    }

    fn words(&mut self) -> String {
        let words = |block: &Block| match block {
            Block::Lead { headline, detail } => format!("{headline} {detail} "),
            Block::Paragraph(text) | Block::Footnote(text) | Block::Notice(text) => format!("{text} "),
            _ => String::new(),
        };
        self.blocks().iter().map(words).collect()
    }

    /// Those in tables too.
    fn controls(&mut self) -> Vec<Control> {
        let of_cell = |cell: Cell| if let Cell::Controls(controls) = cell { controls } else { Vec::new() };
        let controls = |block| match block {
            Block::Controls(controls) => controls,
            Block::Table(table) => {
                table.columns.into_iter().flat_map(|it| it.cells).flat_map(of_cell).collect()
            }
            _ => Vec::new(),
        };
        self.blocks().into_iter().flat_map(controls).collect()
    }

    fn act(&mut self, action: &Action, inputs: &[&str]) -> Reply {
        let Action::Command(command) = action else { panic!("{action:?} is no command") };
        let inputs = inputs.iter().map(|&input| input.to_owned()).collect();
        self.engine.answer(
            Request::Act { command: command.clone().into(), inputs, view: self.view.clone() },
            &Unhurried,
        )
    }

    /// Uses the first control whose label starts so.
    fn set(&mut self, label: &str, value: &str) -> Reply {
        let control = self.controls().into_iter().find(|control| control.field.label.starts_with(label));
        self.act(&control.unwrap_or_else(|| panic!("no control {label}")).action, &[value])
    }

    fn submit(&mut self, button: &str, inputs: &[&str]) -> Reply {
        let form = |block| {
            if let Block::Form(form) = block { Some(form).filter(|it| it.submit == button) } else { None }
        };
        let form = self.blocks().into_iter().find_map(form).unwrap();
        self.act(&form.action, inputs)
    }
}

fn cell(table: &Table, team: &str, column: &str) -> Cell {
    let row = (0..table.rows()).find(|&row| table.column("team").unwrap().display(row) == team).unwrap();
    table.column(column).unwrap().cells[row].clone()
}

/// Alder has two wins, Birch and Cedar one each, and each has one game left.
const LAST_ROUND: &str = "week,home,away,home_score,away_score\n1,Alder,Birch,20,10\n1,Cedar,Dogwood,21,7\n\
                          2,Cedar,Alder,3,17\n2,Dogwood,Birch,14,28\n3,Alder,Dogwood,,\n3,Birch,Cedar,,\n";

#[test]
fn four_workers_give_the_odds_that_one_does() {
    let (mut alone, mut helped) = [(); 2].map(|()| Page::demo(Demo::Pro, "view=playoffs")).into();
    let mut spares = [(); 3].map(|()| Engine::default());
    let errand = helped.report_by(&Hurried).errand.unwrap();
    assert!(errand.blocks.len() > 3);
    for block in errand.blocks.rev() {
        let reply =
            spares[block as usize % 3].answer(Request::Run { task: errand.task.clone(), block }, &Unhurried);
        let Reply::Tally(tally) = reply else { panic!("{reply:?}") };
        helped.engine.answer(Request::Absorb { errand: errand.id, block, tally }, &Unhurried);
    }
    assert_eq!(helped.table("odds-1"), alone.table("odds-1"));
}

#[test]
fn a_pick_moves_the_odds_and_not_the_ratings_or_the_standings() {
    let mut page = Page::typed(LAST_ROUND, "view=playoffs&open.rules=true");
    page.set("Qualify from each", "2");
    let others = |page: &mut Page| {
        let tables = [("ratings", "ratings"), ("standings", "standings-1")].map(|(view, table)| {
            page.view.set("view", view);
            page.table(table)
        });
        page.view.set("view", "playoffs");
        tables
    };
    let before = others(&mut page);
    assert!(matches!(cell(&page.table("odds-1"), "Birch", "playoffs"), Cell::Number(_)));
    let to_win =
        page.controls().into_iter().find(|control| control.field.help == "Birch to beat Cedar").unwrap();
    page.act(&to_win.action, &[]);
    assert_eq!(cell(&page.table("odds-1"), "Birch", "playoffs"), Cell::Worded(1.0, "100%".into()));
    assert!(page.words().contains("With your picks"));
    assert_eq!(others(&mut page), before);
    page.set("Clear picks", "");
    assert!(page.table("odds-1").column("change").is_none());
}

#[test]
fn a_team_is_told_what_it_needs() {
    let mut page = Page::typed(LAST_ROUND, "view=playoffs&team=Birch&open.rules=true");
    page.set("Qualify from each", "2");
    assert!(page.words().contains("In with a win vs Cedar"), "{}", page.words());
    assert_eq!(page.table("rooting-guide").column("root_for").unwrap().display(0), "Birch");
}

#[test]
fn results_with_no_fixtures_can_be_filled_out_to_a_round_robin() {
    let results = LAST_ROUND.split("3,Alder").next().unwrap();
    let mut page = Page::typed(results, "view=playoffs");
    assert!(page.words().contains("No games to come"));
    page.set("Add the rest of a double round robin (8 games in 4 rounds)", "");
    let week = page.table("picks");
    assert_eq!((week.title.as_str(), week.rows()), ("Week 3: games to pick", 2));
}

#[test]
fn a_deduction_reorders_the_table_and_is_explained() {
    let mut page = Page::typed(LAST_ROUND, "view=standings&open.rules=true");
    page.set("Rank by", "Points");
    assert!(matches!(page.set("Win", "lots"), Reply::Refused(why) if why.contains("not a number")));
    page.submit("Add a deduction", &["Alder", "7", "unpaid fees"]);
    let table = page.table("standings-1");
    assert_eq!([cell(&table, "Alder", "points"), cell(&table, "Alder", "position")], [(-1).into(), 4.into()]);
    assert!(page.words().contains("Alder, 7 points deducted (unpaid fees)."));
    assert!(page.words().contains("ahead of Cedar"), "{}", page.words());
}

#[test]
fn every_choice_in_the_rules_form_leaves_a_league_that_plays_out() {
    let mut page = Page::demo(Demo::Pro, "view=playoffs&open.rules=true&team=Alderford Anvils");
    page.set("Simulated seasons", "20");
    let form = page.controls().into_iter().skip_while(|control| control.field.label != "Start from");
    for control in
        form.filter(|control| !control.field.label.starts_with("Add a tiebreak")).collect::<Vec<_>>()
    {
        let values = match &control.field.input {
            Input::Select(choices) if choices.len() != 8 => {
                choices.iter().map(|it| it.value.clone()).collect()
            }
            Input::Toggle => vec!["false".into(), "true".into()],
            _ => vec!["3".to_owned()],
        };
        for value in values {
            assert!(matches!(page.act(&control.action, &[&value]), Reply::Changed(_)), "{control:?}");
            assert!(page.table("odds-1").rows() > 0, "{control:?} {value}");
        }
    }
}
