use nalgebra::{DMatrix, DVector};
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::demo::{Generated, Pro, Schools};
use crate::season::{Cutoff, Score, Status};

/// The fit of the last season, with the others as history.
fn fit_last(seasons: &[Season], cutoff: Cutoff) -> Fit {
    let settings = Settings::default();
    let carry = (1..seasons.len())
        .fold(Carry::default(), |carry, end| Forecast.carry(&carry, &seasons[..end], &settings));
    let known = seasons[seasons.len() - 1].as_of(cutoff);
    let inputs = Inputs::new(&carry, &known, &settings);
    Forecast.fit(inputs, &Forecast.calibrate(inputs).unwrap()).unwrap()
}

fn rescored(season: &Season, change: impl Fn(f64) -> f64) -> Season {
    let mut season = season.clone();
    for game in &mut season.games {
        if let Some(score) = game.score() {
            game.status = Status::Played(Score::new(change(score.home), change(score.away)));
        }
    }
    season
}

fn predictions(seasons: &[Season], cutoff: Cutoff) -> Vec<Prediction> {
    let predictor = fit_last(seasons, cutoff).predictor.unwrap();
    seasons[seasons.len() - 1].games.iter().map(|game| predictor.predict_game(game)).collect()
}

/// The share of teams whose 80% interval holds their true strength.
fn coverage(leagues: impl Iterator<Item = Generated>) -> f64 {
    let mut held = Vec::new();
    for Generated { league, strengths } in leagues {
        let (fit, truth) = (fit_last(&league.seasons, Cutoff::Latest), &strengths[strengths.len() - 1]);
        let average = mean(truth.iter().copied()).unwrap();
        for ((rating, doubt), truth) in fit.ratings.iter().zip(fit.column("uncertainty").unwrap()).zip(truth)
        {
            held.push(f64::from((rating.unwrap() - (truth - average)).abs() < 1.2816 * doubt.unwrap()));
        }
    }
    mean(held).unwrap()
}

/// Plays the league again with teams that change by `drift` points a week, as real teams do.
fn drifting(mut generated: Generated, drift: f64, seed: u64) -> Generated {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut normal = |deviation: f64| deviation * dice.sample::<f64, _>(StandardNormal);
    for (season, truth) in generated.league.seasons.iter_mut().zip(&mut generated.strengths) {
        for week in
            season.games.chunk_by_mut(|a, b| a.week == b.week).filter(|week| week[0].score().is_some())
        {
            truth.iter_mut().for_each(|strength| *strength += normal(drift));
            for game in week {
                let margin = truth[game.home] - truth[game.away] + 2.0 + normal(13.0);
                game.status = Status::Played(Score::new(100.0 + margin, 100.0));
            }
        }
    }
    generated
}

#[test]
fn four_intervals_in_five_hold_the_truth() {
    for (seasons, weeks_played) in [(1, 4), (1, 17), (6, 0), (6, 8), (6, 17)] {
        let league = |seed| Pro { seed, seasons, weeks_played, teams: 32 }.generate();
        let changing = coverage((0..40).map(|seed| drifting(league(seed), 0.7, seed + 100)));
        let steady = coverage((0..40).map(league));
        println!("{seasons} seasons, week {weeks_played}: {changing:.3} with drift, {steady:.3} without");
        assert!((0.75..0.85).contains(&changing) && (0.75..0.85).contains(&steady), "{changing}, {steady}");
    }
    for weeks_played in [3, 11] {
        let held =
            coverage((0..8).map(|seed| Schools { seed, weeks_played, ..Schools::default() }.generate()));
        println!("Schools, week {weeks_played}: {held:.3}");
        assert!((0.77..0.83).contains(&held), "{held}");
    }
}

#[test]
fn the_units_of_the_score_change_no_chance() {
    let football = Pro::default().generate().league.seasons;
    let soccer: Vec<Season> =
        football.iter().map(|season| rescored(season, |points| (points / 14.0).floor())).collect();
    for seasons in [&football[..], &football[3..], &soccer, &soccer[3..]] {
        let tenfold: Vec<Season> =
            seasons.iter().map(|season| rescored(season, |points| 10.0 * points)).collect();
        for cutoff in [Cutoff::Week(1), Cutoff::Latest] {
            for (plain, scaled) in predictions(seasons, cutoff).iter().zip(predictions(&tenfold, cutoff)) {
                assert_eq!((plain.home_win, plain.draw), (scaled.home_win, scaled.draw));
                assert!((10.0 * plain.home_margin - scaled.home_margin).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn draws_come_as_often_as_the_sport_has_them() {
    let football = Pro::default().generate().league.seasons;
    assert!(predictions(&football, Cutoff::Latest).iter().all(|prediction| prediction.draw == 0.0));

    let soccer: Vec<Season> =
        football.iter().map(|season| rescored(season, |points| (points / 14.0).floor())).collect();
    let drawn =
        mean(soccer.iter().flat_map(Season::rated).map(|(_, score)| f64::from(score.margin() == 0.0)))
            .unwrap();
    let expected =
        mean(predictions(&soccer, Cutoff::Latest).iter().map(|prediction| prediction.draw)).unwrap();
    assert!(drawn > 0.2 && (expected - drawn).abs() < 0.03, "{expected} against {drawn}");
}

#[test]
fn a_low_scoring_sport_may_have_draws_before_it_has_had_one() {
    let draw = |rows| {
        Forecast
            .rate(&Season::of(rows).as_of(Cutoff::Latest))
            .unwrap()
            .predictor
            .unwrap()
            .predict(0, 2, true)
            .draw
    };
    assert!(draw(&[("A", 1, "B", 0), ("C", 1, "D", 3)]) > 0.1);
    assert_eq!(draw(&[("A", 101, "B", 100), ("C", 91, "D", 103)]), 0.0);
}

#[test]
fn the_estimate_agrees_with_a_dense_twin() {
    let season = Schools::with_teams(40).generate().league.seasons.remove(0);
    let tuning = learn::with_unit(Tuning::default(), &season);
    let (opening, evidence) =
        (Field::new(&season, &Carry::default()).opening(&tuning), Evidence::new(&season, tuning.unit));
    let steps = opening.clone().run(&evidence, &tuning);
    let (estimate, _) = hindsight::estimate(&opening, &evidence, &steps, &tuning, Start::Cold);

    // A textbook Kalman filter over every node and the home edge.
    let nodes = || opening.nodes.iter().chain([&opening.home]);
    let size = nodes().count();
    let mut state = DVector::from_iterator(size, nodes().map(|node| node.offset));
    let mut covariance =
        DMatrix::from_diagonal(&DVector::from_iterator(size, nodes().map(|node| node.variance)));
    let strength =
        |team| DVector::from_fn(size, |node, _| f64::from(opening.lineage(team).ids.contains(&node)));
    for (game, step) in evidence.games.iter().zip(&steps) {
        for (team, wait) in game.teams.into_iter().zip(game.waits) {
            covariance[(team, team)] += tuning.exp(Knob::Drift) * wait;
        }
        let mut row = strength(game.teams[0]) - strength(game.teams[1]);
        row[size - 1] = game.site;
        let reach = &covariance * &row;
        let gain = &reach / (1.0 + row.dot(&reach));
        state += &gain * (step.shown - tuning.rest_edge(game.freshness) - row.dot(&state));
        covariance -= gain * reach.transpose();
    }
    for (team, found) in estimate.strengths.iter().enumerate() {
        assert!((strength(team).dot(&state) - found).abs() < 1e-7);
    }
    assert!((state[size - 1] - estimate.home).abs() < 1e-7);
}

#[test]
fn odd_seasons_give_sound_figures() {
    let ties = Season::of(&[("A", 0, "B", 0), ("B", 0, "A", 0)]);
    let typo = Season::of(&[("A", 1, "B", 0), ("B", 100_000, "C", 0), ("C", 2, "A", 1)]);
    for seasons in [
        vec![Season::default()],
        vec![ties.clone()],
        vec![Season::default(), ties.clone(), typo.clone()],
        vec![typo, ties],
    ] {
        for cutoff in [Cutoff::Week(0), Cutoff::Latest] {
            let fit = fit_last(&seasons, cutoff);
            assert!(
                fit.ratings
                    .iter()
                    .flatten()
                    .chain(fit.constants.iter().map(|constant| &constant.value))
                    .all(|figure| figure.is_finite())
            );
            for Prediction { home_win, draw, home_margin } in predictions(&seasons, cutoff) {
                assert!(home_win >= 0.0 && draw >= 0.0 && home_win + draw <= 1.0 && home_margin.is_finite());
            }
        }
    }
}
