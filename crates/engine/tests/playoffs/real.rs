//! League rules, proofs and odds against real seasons.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pennant_core::projection::{Goal, Odds, Plan, Preset, Proofs, Standings, Task, link_franchises};
use pennant_core::ratings::{Carry, Inputs, Model, forecast::Forecast};
use pennant_core::season::{Cutoff, League, Season, Stage};
use pennant_core::settings::Settings;
use pennant_import::{File, Reading, read};

const NFL: &str = "nfl/nflverse_games_1999-2021.csv";

fn league(name: &str) -> League {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(name);
    let bytes = &std::fs::read(path).unwrap();
    let mut league = read(&[File { name, bytes }], &Reading::default()).unwrap().league;
    link_franchises(&mut league);
    league
}

fn plan(season: &Season) -> Plan {
    Plan::new(season, &Preset::suggest(season).preset.rules(season), &[])
}

/// Without the postseason, so that only the tiebreaks can put a team in the field.
fn regular_standings(season: &Season) -> Standings {
    Standings::new(&plan(&season.knowing(|_, game| game.stage == Stage::Regular)), &[])
}

fn seasons_from(league: &League, first: i32) -> impl Iterator<Item = &Season> {
    league.seasons.iter().filter(move |season| season.year >= first)
}

#[test]
#[ignore = "reads ../shared"]
fn real_postseasons_fill_their_brackets_under_any_names() {
    for name in
        [NFL, "nfl/box_scores_2002-2021.csv", "nfl/fivethirtyeight_elo_1920-2020.csv", "nfl/pfr_2006.csv"]
    {
        for season in seasons_from(&league(name), 2002) {
            let plan = plan(season);
            let standings = Standings::new(&plan, &[]);
            let proofs = Proofs::new(&plan, &standings);
            let (last, score) = season.played().last().unwrap();
            let champion = if score.margin() > 0.0 { last.home } else { last.away };
            assert_eq!(standings.stray_games(&plan), 0, "{name} {}", season.year);
            for team in season.members() {
                assert_eq!(proofs.of(team, Goal::Title), Some(team == champion), "{name} {}", season.year);
            }
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn nba_and_mlb_seeds_match_the_real_ones() {
    for (name, wanted) in [
        (
            "nba/no_header_2006.csv",
            [
                "Pistons Heat Nets Cavaliers Wizards Pacers Bulls Bucks",
                "Spurs Suns Nuggets Mavericks Grizzlies Clippers Lakers Kings",
            ],
        ),
        (
            "nba/no_header_2008.csv",
            [
                "Celtics Pistons Magic Cavaliers Wizards Raptors 76ers Hawks",
                "Lakers Hornets Spurs Jazz Rockets Suns Mavericks Nuggets",
            ],
        ),
        (
            "nba/no_header_2010.csv",
            [
                "Cavaliers Magic Hawks Celtics Heat Bucks Bobcats Bulls",
                "Lakers Mavericks Suns Nuggets Jazz Blazers Spurs Thunder",
            ],
        ),
        (
            "nba/bbref_2013-14.csv",
            [
                "Pacers Heat Raptors Bulls Wizards Nets Bobcats Hawks",
                "Spurs Thunder Clippers Rockets Blazers Warriors Grizzlies Mavericks",
            ],
        ),
        (
            "mlb/retrosheet_2019.txt",
            ["Astros Yankees Twins Athletics Rays", "Dodgers Braves Cardinals Nationals Brewers"],
        ),
    ] {
        let season = league(name).seasons.remove(0);
        let standings = regular_standings(&season);
        let nickname = |team: &usize| {
            let team = &season.teams[*team];
            (if team.name.contains(' ') { &team.name } else { team.history_key() })
                .rsplit(' ')
                .next()
                .unwrap()
        };
        let seeded = |pool: &Vec<usize>| {
            let seeds = pool.iter().filter(|&&team| standings.teams[team].seed.is_some());
            seeds.map(nickname).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(standings.pools.iter().map(seeded).collect::<Vec<_>>(), wanted, "{name}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn no_clinch_or_elimination_is_contradicted_by_what_followed() {
    let league = league(NFL);
    let mut by_weeks_left: BTreeMap<u16, usize> = BTreeMap::new();
    for season in seasons_from(&league, 2002) {
        let whole = plan(season);
        let truth = Proofs::new(&whole, &Standings::new(&whole, &[]));
        let last = *season.weeks().last().unwrap();
        for week in 0..=last {
            let plan = plan(&season.as_of(Cutoff::Week(week)));
            let proofs = Proofs::new(&plan, &Standings::new(&plan, &[]));
            for team in season.members() {
                for goal in Goal::ALL {
                    let proof = proofs.of(team, goal);
                    assert!(proof.is_none() || proof == truth.of(team, goal), "{} week {week}", season.year);
                }
                *by_weeks_left.entry(last - week).or_default() +=
                    usize::from(proofs.of(team, Goal::Playoffs).is_some());
            }
        }
    }
    println!("Playoff fates proven, of 640, by weeks left: {by_weeks_left:?}");
    assert!(by_weeks_left[&0] == 640 && by_weeks_left[&3] >= 190 && by_weeks_left[&4] >= 90);
}

#[test]
#[ignore = "reads ../shared"]
fn playoff_odds_after_week_eight_are_calibrated() {
    let (league, settings) = (league(NFL), Settings::default());
    let (mut carry, mut calls) = (Carry::default(), Vec::new());
    for (index, season) in league.seasons.iter().enumerate().skip(1) {
        carry = Forecast.carry(&carry, &league.seasons[..index], &settings);
        if season.year < 2006 {
            continue;
        }
        let known = season.as_of(Cutoff::Week(8));
        let inputs = Inputs::new(&carry, &known, &settings);
        let predictor =
            Forecast.fit(inputs, &Forecast.calibrate(inputs).unwrap()).unwrap().predictor.unwrap();
        let task = Task::new(plan(&known), &known, &*predictor, &settings).with_runs(10_000);
        let (odds, truth) = (Odds::new(&task, task.run(0..task.blocks())), regular_standings(season));
        let call = |team| (odds.chance(team, Goal::Playoffs), f64::from(truth.teams[team].seed.is_some()));
        calls.extend(season.members().map(call));
    }
    let brier = calls.iter().map(|(chance, made)| (chance - made).powi(2)).sum::<f64>() / calls.len() as f64;
    println!("Brier score {brier:.4} over {} team-seasons", calls.len());
    assert!(calls.len() == 512 && brier < 0.125);
    for band in [0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01].windows(2) {
        let inside = || calls.iter().filter(|(chance, _)| (band[0]..band[1]).contains(chance));
        let (expected, made): (f64, f64) =
            (inside().map(|call| call.0).sum(), inside().map(|call| call.1).sum());
        let deviation = inside().map(|(chance, _)| chance * (1.0 - chance)).sum::<f64>().sqrt();
        println!(
            "{band:?}: {} teams, {expected:.1} expected, {made} made it, ±{deviation:.1}",
            inside().count()
        );
        assert!((made - expected).abs() < 2.5 * deviation);
    }
}
