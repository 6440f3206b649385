//! F and A against an average opponent, from a least-squares fit of offence plus opposing defence.

use petgraph::unionfind::UnionFind;

use super::metric::Ratio;
use super::{Figures, Metric, Tally, Unit};
use crate::maths::mean;
use crate::order::Ordered;
use crate::ratings::FitError;
use crate::ratings::margins::{self, Margin};
use crate::ratings::solver::{EXACT, Link};
use crate::season::Season;

/// The adjustment multiplies or divides a team's own figure by no more than this. Scores do not add up in a
/// mismatch, and the fit would have the best defences allowing less than nothing.
const FURTHEST: f64 = 2.0;
/// The average of a smaller class is too much the team itself, so the whole league's serves.
const SMALLEST_CLASS: usize = 4;

/// By team: its figures had it met the average member of its class in every game.
pub fn adjusted_for_opponents(season: &Season, metric: Metric) -> Result<Vec<Option<Figures>>, FitError> {
    // The unknowns are each team's offence, then each team's defence. A side's figure is their difference.
    let teams = season.teams.len();
    let (mut amounts, mut pers) = (Vec::new(), Vec::new());
    for (game, score) in season.rated() {
        let tally = Tally::of_game(game, score, game.sides()[0]);
        for (side, unit) in game.sides().into_iter().zip(Unit::BOTH).filter(|_| tally.has(metric)) {
            let (link, ratio) = (Link::new(side.team, teams + side.opponent, 1.0), tally.ratio(metric, unit));
            amounts.push((link, ratio.amount));
            pers.push((link, ratio.per));
        }
    }
    // A metric is a ratio of totals, so each total is adjusted by itself.
    let amounts = against_average(season, &amounts)?;
    let pers = match metric {
        Metric::Points | Metric::Yards => vec![Some(1.0); 2 * teams],
        Metric::YardsPerPlay | Metric::YardsPerPoint => against_average(season, &pers)?,
    };
    let rate = |unknown: usize| Ratio { amount: amounts[unknown]?, per: pers[unknown]? }.value();
    Ok((0..teams).map(|team| Some(metric.figures(rate(team)?, rate(teams + team)?))).collect())
}

/// What each offence gains against the average defence, then what each defence allows the average offence.
fn against_average(season: &Season, sides: &[Margin]) -> Result<Vec<Option<f64>>, FitError> {
    let teams = season.teams.len();
    let strengths = margins::solve(2 * teams, sides, vec![0.0; 2 * teams + 1], EXACT)?;

    // Strengths compare only along chains of games, so each part of the schedule has its own averages.
    let mut joined = UnionFind::new(2 * teams);
    for (link, _) in sides {
        joined.union(link.a as usize, link.b as usize);
    }
    let parts = joined.into_labeling();

    let mut own = vec![(0.0, 0.0); 2 * teams];
    for &(link, figure) in sides {
        for unknown in [link.a as usize, link.b as usize] {
            own[unknown] = (own[unknown].0 + figure, own[unknown].1 + 1.0);
        }
    }
    let team = |unknown: usize| &season.teams[unknown % teams];
    let mut unknowns: Vec<usize> = (0..2 * teams).filter(|&unknown| own[unknown].1 > 0.0).collect();
    unknowns.order_by_key(|&unknown| (parts[unknown], &team(unknown).class));

    // The average offence and defence of some teams: of the members, where there are any.
    let averages = |group: &[usize]| {
        [false, true].map(|defences| {
            let side = group.iter().filter(move |&&unknown| (unknown >= teams) == defences);
            let of =
                |guests| mean(side.clone().filter(|&&it| team(it).guest == guests).map(|&it| strengths[it]));
            of(false).or_else(|| of(true))
        })
    };
    let mut figures = vec![None; 2 * teams];
    for part in unknowns.chunk_by(|&a, &b| parts[a] == parts[b]) {
        let of_part = averages(part);
        for class in part.chunk_by(|&a, &b| team(a).class == team(b).class) {
            let of_class = if class.len() < 2 * SMALLEST_CLASS { of_part } else { averages(class) };
            for &unknown in class {
                let (opposed, sign) = if unknown < teams { (1, 1.0) } else { (0, -1.0) };
                let plain = own[unknown].0 / own[unknown].1;
                let limited = |average: f64| {
                    (sign * (strengths[unknown] - average)).max(plain / FURTHEST).min(plain * FURTHEST)
                };
                figures[unknown] = of_class[opposed].or(of_part[opposed]).map(limited);
            }
        }
    }
    Ok(figures)
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering;

    use super::*;

    fn adjusted(rows: &[(&str, u32, &str, u32)]) -> Vec<(f64, f64)> {
        let rounded = |x: f64| (x * 1e6).round() / 1e6;
        let figures = adjusted_for_opponents(&Season::of(rows), Metric::Points).unwrap();
        figures.iter().flatten().map(|team| (rounded(team.scored), rounded(team.allowed))).collect()
    }

    #[test]
    fn an_uneven_schedule_is_undone() {
        let names = ["A", "B", "C", "D"];
        let (offences, defences) = ([30, 24, 20, 18], [-6, -2, 3, 5]);
        let points = |team: usize, opponent: usize| (offences[team] + defences[opponent]) as u32;
        let rows = [(0, 1), (0, 1), (0, 2), (1, 2), (2, 3), (2, 3)]
            .map(|(home, away)| (names[home], points(home, away), names[away], points(away, home)));
        assert_eq!(adjusted(&rows), [(30.0, 17.0), (24.0, 21.0), (20.0, 26.0), (18.0, 28.0)]);
    }

    /// Each team's adjusted margin, where hosts win by 10 within a class and the higher class wins by 30.
    fn margins(classes: &[u8]) -> Vec<f64> {
        let names = ["A", "B", "C", "D", "E", "F", "G", "H"];
        let pairs = (0..classes.len()).flat_map(|home| (0..classes.len()).map(move |away| (home, away)));
        let row = |(home, away): (usize, usize)| match classes[home].cmp(&classes[away]) {
            Ordering::Less => (names[home], 45, names[away], 15),
            Ordering::Equal => (names[home], 35, names[away], 25),
            Ordering::Greater => (names[home], 15, names[away], 45),
        };
        let mut season = Season::of(&Vec::from_iter(pairs.filter(|(home, away)| home != away).map(row)));
        for (team, class) in std::sync::Arc::make_mut(&mut season.teams).iter_mut().zip(classes) {
            team.class = Some(class.to_string());
        }
        let figures = adjusted_for_opponents(&season, Metric::Points).unwrap();
        figures.into_iter().map(|team| team.unwrap().difference()).collect()
    }

    #[test]
    fn a_team_is_measured_against_its_own_class_unless_that_is_tiny() {
        assert!(margins(&[1, 1, 1, 1, 2, 2, 2, 2]).iter().all(|margin| margin.abs() < 1e-6));
        assert!((margins(&[1, 2, 2, 2, 2])[0] - 24.0).abs() < 1e-6);
    }

    #[test]
    fn no_defence_allows_less_than_nothing() {
        let figures = adjusted(&[
            ("A", 9, "B", 2),
            ("B", 50, "C", 0),
            ("C", 0, "A", 9),
            ("D", 0, "C", 3),
            ("B", 50, "D", 0),
        ]);
        assert_eq!(figures[0].1, 0.5);
    }

    #[test]
    fn one_game_each_leaves_nothing_to_adjust() {
        let figures = adjusted(&[("A", 21, "B", 7), ("C", 0, "D", 3)]);
        assert_eq!(figures, [(21.0, 7.0), (7.0, 21.0), (0.0, 3.0), (3.0, 0.0)]);
    }
}
