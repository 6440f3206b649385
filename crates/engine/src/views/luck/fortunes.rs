//! Each team's expected record beside its real one.

use std::rc::Rc;

use pennant_core::expectation::{
    Basis, CLOSE, DIFFERENT_STORIES, Expectation, FEWEST_TO_FIT, FORM, Form, Metric, Sample, Sport,
    TeamSeason, adjusted_for_opponents, close_records,
};
use pennant_core::maths::median;
use pennant_core::order::most_first;
use pennant_core::season::Record;

use super::wording;
use crate::context::Context;

/// With fewer games, a fit of offences and defences mostly echoes single scores.
const FEWEST_TO_ADJUST: f64 = 4.0;

pub struct Fortune {
    pub season: TeamSeason,
    pub expected: Option<f64>,
    /// The expectation had every opponent been average.
    pub adjusted: Option<f64>,
    pub close: Option<Record>,
    /// The expectations by points and by yards, each at its own fitted exponent.
    pub stories: Option<(f64, f64)>,
    /// Whether it has an expectation and at least half the usual number of games. With fewer, one result
    /// would make it the luckiest or unluckiest of all.
    pub is_ranked: bool,
}

impl Fortune {
    pub fn name(&self) -> &str {
        &self.season.team().name
    }

    pub fn luck(&self) -> Option<f64> {
        Some(self.season.actual() - self.expected?)
    }

    pub fn ranked_luck(&self) -> Option<f64> {
        self.luck().filter(|_| self.is_ranked)
    }

    pub fn extra_wins(&self) -> Option<f64> {
        Some(self.luck()? * self.season.games())
    }

    /// How far the expectation by yards is above that by points, where they tell different stories.
    pub fn story_gap(&self) -> Option<f64> {
        self.stories.map(|(points, yards)| yards - points).filter(|gap| gap.abs() >= DIFFERENT_STORIES)
    }
}

pub struct Fortunes {
    pub expectation: Expectation,
    /// The metrics that the data has.
    pub metrics: Vec<Metric>,
    pub close_margin: f64,
    /// Season by season, from the luckiest down, with the unranked last.
    pub teams: Vec<Fortune>,
    /// The real results, which the constants come from.
    pub real: Vec<TeamSeason>,
}

/// The real team-seasons of all the `seasons`.
pub fn real_teams(seasons: &[Context<'_>]) -> Vec<TeamSeason> {
    seasons.iter().flat_map(|season| TeamSeason::all(&season.real().season())).collect()
}

impl Fortunes {
    /// The season on screen, which owes nothing to any other.
    pub fn shown(context: &Context<'_>) -> Rc<Self> {
        context.cached("fortunes", || Self::new(context, &[*context]))
    }

    /// The `seasons`, with one formula fitted to them all.
    pub fn new(context: &Context<'_>, seasons: &[Context<'_>]) -> Self {
        let (real, settings) = (real_teams(seasons), context.settings());
        let supposed: Vec<_> = seasons.iter().map(|season| TeamSeason::all(&season.season())).collect();
        // A league whose every result is supposed has only those to show its sport.
        let sport = Sport::of(if real.is_empty() { supposed.last().unwrap_or(&real) } else { &real });
        let metrics = Metric::available(&real);
        let metric =
            Some(Metric::chosen(settings)).filter(|it| metrics.contains(it)).unwrap_or(Metric::Points);
        let expectation = match Expectation::new(&real, metric, settings) {
            Expectation { basis: Basis::Usual(_), .. } => Expectation::usual(metric, sport),
            settled => settled,
        };
        let [by_points, by_yards] =
            [Metric::Points, Metric::Yards].map(|it| Expectation::in_form(&real, it, Form::Fitted));
        let close_margin = settings.number(&CLOSE).unwrap_or(sport.close_margin);

        let mut teams = Vec::new();
        for (season, members) in seasons.iter().map(Context::season).zip(supposed) {
            let adjusted = adjusted_for_opponents(&season, metric).unwrap_or_default();
            let close = close_records(&season, close_margin);
            let usual_games = median(members.iter().map(TeamSeason::games)).unwrap_or(0.0);
            let fortunes = members.into_iter().map(|team| Fortune {
                expected: expectation.of(&team),
                adjusted: adjusted
                    .get(team.id)
                    .copied()
                    .flatten()
                    .filter(|_| team.games() >= FEWEST_TO_ADJUST)
                    .map(|it| expectation.formula.expected(it)),
                close: close.as_ref().map(|records| records[team.id]),
                stories: by_points.of(&team).zip(by_yards.of(&team)),
                is_ranked: expectation.of(&team).is_some() && 2.0 * team.games() >= usual_games,
                season: team,
            });
            teams.extend(most_first(fortunes, |team| team.ranked_luck().unwrap_or(f64::MIN)));
        }
        Self { expectation, metrics, close_margin, teams, real }
    }

    /// Why the chosen metric is not the one in force, if it is not.
    pub fn missing_metric(&self, context: &Context<'_>) -> Option<String> {
        let chosen = Metric::chosen(context.settings());
        (chosen != self.expectation.metric).then(|| wording::needs(context, chosen))
    }

    /// Where the figures are not worked out as the settings ask.
    pub fn cautions(&self, context: &Context<'_>) -> Vec<String> {
        let Expectation { metric, basis, formula } = self.expectation;
        let mut cautions = Vec::from_iter(
            self.missing_metric(context).map(|why| format!("{why} Points are shown instead.")),
        );
        if basis == Basis::Form(Form::Fitted)
            && context.settings().text(&FORM) == Some(Form::Pythagenpat.name())
        {
            cautions.push("Pythagenpat is for points alone, so the fitted exponent is used.".to_owned());
        }
        if let (Basis::Usual(sport), Some(exponent)) = (basis, formula.exponent()) {
            let why = match Sample::new(&self.real, metric).can_be_fitted() {
                true => "These results do not pin the formula down".to_owned(),
                false => format!("Fewer than {FEWEST_TO_FIT} teams have both won and lost"),
            };
            let usual = if metric == Metric::Points {
                format!("scores like those of {}", sport.name)
            } else {
                "yards".into()
            };
            cautions.push(format!(
                "{why}, so nothing is fitted. The exponent is {exponent}, as is usual for {usual}."
            ));
        }
        cautions
    }
}
