//! Extended Standings, Mease and the schedule network, as tables and as views.

use pennant_core::demo::{Pro, Schools};
use pennant_engine::{Unhurried, Work, league_source};
use pennant_report::network::{Network, Scene};
use pennant_report::protocol::Source;
use pennant_report::{Block, Mark, Table, View};

use crate::run::*;

fn college(name: &str) -> String {
    shared(&format!("data/college-football/{name}.csv"))
}

fn figure(rows: &[Row], name: &str) -> f64 {
    number(find(rows, "name", name), "value")
}

#[test]
#[ignore = "reads ../shared"]
fn extended_matches_the_reference() {
    let run = |kind| table(&[kind, &college("all_divisions_2022"), "--model", "extended"]);
    assert_teams_match(&run("ratings"), "extended_all_divisions_2022.csv");
    assert_constants_match(&run("fit"), "extended all_divisions_2022");
}

#[test]
#[ignore = "reads ../shared"]
fn mease_matches_the_reference_and_the_published_figures() {
    let ratings = table(&["ratings", &college("cfbfastr_2008"), "--model", "mease"]);
    assert_teams_match(&ratings, "mease_cfbfastr_2008.csv");
    for (team, published) in [("Oklahoma", 1.648), ("Utah", 1.538), ("Texas", 1.512)] {
        assert!((number(find(&ratings, "team", team), "rating") - published).abs() < 0.01, "{team}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_college_network_has_its_known_shape() {
    let network = table(&["network", &college("cfbfastr_2022")]);
    let names = ["teams", "pairs", "components", "diameter", "largest_clique"];
    assert_eq!(names.map(|name| figure(&network, name)), [131.0, 729.0, 1.0, 4.0, 10.0]);
    assert!((figure(&network, "density") - 0.0856).abs() < 5e-5);
    assert!(figure(&network, "modularity") >= 0.63);
}

#[test]
fn a_class_lifts_an_isolated_region() {
    let ratings = table(&["ratings", &case("isolated_regions.csv"), "--model", "extended"]);
    let [elm, gum] = ["Elm", "Gum"].map(|team| find(&ratings, "team", team));
    assert!(number(elm, "rating") > number(gum, "rating") && number(elm, "rank") < number(gum, "rank"));
    assert_close(number(elm, "xwins") + number(elm, "xlosses"), 7.0, "Elm's extended games");
    assert_eq!(figure(&table(&["network", &case("isolated_regions.csv")]), "components"), 3.0);
}

#[test]
fn a_larger_scale_makes_routs_count_for_less() {
    let top = |scale| {
        let ratings = table(&["ratings", &case("unbeaten.csv"), "--model", "extended", "--set", scale]);
        number(&ratings[0], "rating")
    };
    assert!(top("scale=2") > top("scale=50"));
}

#[test]
fn the_network_follows_the_cut_off() {
    let pairs = |through| figure(&table(&["network", &case("unbeaten.csv"), "--through", through]), "pairs");
    assert_eq!(["2025-09-01", "2025-09-19", "2025-09-26"].map(pairs), [0.0, 2.0, 3.0]);
}

fn open(source: Source) -> Work {
    Work::open(vec![source], None, &Unhurried).unwrap()
}

fn typed(text: &str) -> Work {
    open(Source { name: "games.csv".into(), bytes: text.into(), url: None })
}

fn blocks(work: &Work, query: &str) -> Vec<Block> {
    let report = work.report(&View::from_query(query), 1100.0);
    Block::flatten(&report.blocks).into_iter().cloned().collect()
}

fn words(blocks: &[Block]) -> String {
    let texts = blocks.iter().flat_map(|block| match block {
        Block::Lead { headline, detail } => vec![headline, detail],
        Block::Paragraph(text) | Block::Notice(text) => vec![text],
        Block::List(items) => items.iter().collect(),
        _ => Vec::new(),
    });
    texts.map(|text| format!("{text}\n")).collect()
}

fn picture(blocks: &[Block]) -> &Network {
    blocks.iter().find_map(|block| if let Block::Network(it) = block { Some(it) } else { None }).unwrap()
}

fn table_named<'a>(blocks: &'a [Block], id: &str) -> &'a Table {
    let mut tables =
        blocks.iter().filter_map(|block| if let Block::Table(it) = block { Some(it) } else { None });
    tables.find(|table| table.id == id).unwrap_or_else(|| panic!("no table is called {id}"))
}

fn column(table: &Table, name: &str) -> Vec<String> {
    (0..table.rows()).map(|row| table.column(name).unwrap().display(row)).collect()
}

/// A strong round robin and a weak one, joined by one game.
const TWO_TIERS: &str = "home,away,home_score,away_score
Alder,Birch,21,14\nAlder,Cedar,28,14\nBirch,Cedar,21,20\nCedar,Elm,49,0
Elm,Fir,21,14\nElm,Gum,21,7\nFir,Gum,14,13\nElm,Fir,17,14\nGum,Fir,0,3\nGum,Elm,0,3";

#[test]
fn the_network_view_names_the_bridge_the_chain_and_the_common_opponents() {
    let work = typed(TWO_TIERS);
    let far = blocks(&work, "view=network&team=ald&rival=Gum");
    for expected in [
        "Cedar 49–0 Elm is the only link to",
        "3 wins lead from Alder to Gum",
        "No chain of wins leads from Gum",
    ] {
        assert!(words(&far).contains(expected), "{}", words(&far));
    }
    assert_eq!((picture(&far).selected, &picture(&far).chain), (Some(0), &vec![[0, 2], [2, 3], [3, 5]]));

    let near = blocks(&work, "view=network&team=Alder&rival=Birch");
    let common = table_named(&near, "common-opponents");
    assert_eq!([column(common, "opponent"), column(common, "difference")], [["Cedar"], ["+13.0"]]);
}

#[test]
fn the_states_picture_is_repeatable_and_its_isolated_region_is_named() {
    let state = || open(league_source(&Schools::default().generate().league));
    let (played, whole) = (blocks(&state(), "view=network"), blocks(&state(), "view=network&fixtures=true"));
    assert!(words(&played).contains("11 teams are cut off"), "{}", words(&played));
    assert!(words(&played).contains("With no game outside the region: 6A Region 8."));
    assert_eq!(picture(&played).groups.len(), 48);
    assert!(picture(&played).edges.len() < picture(&whole).edges.len());
    assert!(picture(&played).nodes.iter().zip(&picture(&whole).nodes).all(|(a, b)| a.at == b.at));
    assert!(picture(&blocks(&state(), "view=network&class=2A")).nodes.len() < 80);
}

#[test]
fn the_places_show_who_a_record_would_wrongly_let_in() {
    let shown = blocks(&typed(TWO_TIERS), "model=extended&open.places=true&places=3");
    let places = table_named(&shown, "places");
    assert_eq!(column(places, "team")[..4], ["Alder", "Birch", "Cedar", "Elm"]);
    assert_eq!(column(places, "by_rating")[..4], ["In", "In", "In", "Out"]);
    assert_eq!(column(places, "by_record")[..4], ["In", "Tiebreak", "Out", "In"]);
    assert_eq!(places.marks[2], Mark::Cut);
    assert!(words(&shown).contains("In: Cedar (1-2). Out: Elm (4-1)."), "{}", words(&shown));
}

#[test]
fn the_consensus_is_the_mean_of_the_models_ranks() {
    let shown = blocks(&open(league_source(&Pro::default().generate().league)), "model=all");
    let comparison = table_named(&shown, "comparison");
    let rows = rows(&comparison.to_csv(&comparison.arrange(None, "", str::to_lowercase)));
    let models: Vec<&str> = pennant_core::ratings::MODELS.iter().map(|model| model.about().name).collect();
    for row in &rows {
        let total: f64 = models.iter().map(|model| number(row, model)).sum();
        assert_close(number(row, "average"), total / models.len() as f64, &row["team"]);
    }
    assert!(rows.is_sorted_by(|a, b| number(a, "average") <= number(b, "average")));
}

#[test]
fn every_awkward_input_gives_finite_views() {
    let files = std::fs::read_dir(case("")).unwrap().map(|entry| entry.unwrap().path());
    let sources = files
        .map(|path| std::fs::read(path).unwrap())
        .chain([b"home,away,home_score,away_score\nA,B,,".to_vec()]);
    let works = sources.filter_map(|bytes| {
        Work::open(vec![Source { name: "a.csv".into(), bytes, url: None }], None, &Unhurried).ok()
    });
    let folds = ["connections", "regions", "clusters", "bridges", "places", "grades", "agreement"];
    let folds: String = folds.iter().map(|fold| format!("&open.{fold}=true")).collect();
    for work in works {
        for view in [
            "view=network",
            "view=network&fixtures=true&team=Alder&rival=Birch",
            "model=all",
            "model=extended",
            "view=team&model=extended",
        ] {
            let shown = blocks(&work, &format!("{view}{folds}"));
            let drawn =
                shown.iter().filter_map(|block| if let Block::Network(it) = block { Some(it) } else { None });
            let marks: String = drawn.map(|network| Scene::new(network.clone(), 360.0).marks()).collect();
            let all = format!("{shown:?}{marks}");
            assert!(!all.contains("NaN") && !all.contains("inf,") && !all.contains("<script"), "{view}");
        }
    }
}
