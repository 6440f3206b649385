//! The Team view's section: the team's luck, and its rolling averages.

use pennant_charts::{Axis, Ink, Line, Plot, Rule};
use pennant_core::expectation::{GameLog, Metric, Unit};
use pennant_core::season::{Season, TeamId};
use pennant_report::{Action, Block, Choice, Control, Field, Format, Span, Text, counted, ordinal, text};

use super::fortunes::Fortunes;
use super::wording;
use crate::context::Context;
use crate::views::filter::team_field;
use crate::{Answer, words};

const WINDOW: &str = "window";
const NORMALISED: &str = "normalised";
/// The view parameters that name other teams to compare.
const RIVALS: [&str; 3] = ["compare.1", "compare.2", "compare.3"];
const WINDOWS: [usize; 6] = [1, 3, 5, 10, 20, 40];

pub fn metric_ink(metric: Metric) -> Ink {
    Ink::series(metric as usize)
}

pub fn team_section(context: &Context<'_>, team: TeamId) -> Answer<Vec<Block>> {
    let season = context.season();
    let mut blocks = Vec::new();
    if let Some(luck) = luck(context, team) {
        blocks.extend([Block::heading("Luck"), Block::paragraph(luck)]);
    }
    if !season.totals.is_empty() {
        blocks.push(Block::footnote("Rolling averages need a row for each game."));
    }
    let plots = Plots::new(context, &season, team);
    if !plots.logs[0].1.games.is_empty() {
        blocks.extend([Block::heading("Rolling averages"), Block::Controls(plots.controls())]);
        let charts = if plots.is_normalised { plots.normalised() } else { plots.raw() };
        blocks.push(Block::Columns(charts.into_iter().map(|plot| vec![plot.draw().into()]).collect()));
        if !season.has_order() {
            blocks.push(Block::footnote("The data has no dates or weeks, so the games follow its rows."));
        }
    }
    Ok(blocks)
}

fn luck(context: &Context<'_>, team: TeamId) -> Option<Text> {
    let fortunes = Fortunes::shown(context);
    let own = fortunes.teams.iter().find(|it| it.season.id == team)?;
    let lucks: Vec<f64> = fortunes.teams.iter().filter_map(|it| it.ranked_luck()).collect();
    let (luck, verdict) = (own.luck()?, wording::verdict(own, fortunes.expectation.metric, context.lingo())?);
    let (word, sign) = if luck < 0.0 { ("worst", -1.0) } else { ("best", 1.0) };
    let ahead = lucks.iter().filter(|&other| sign * other > sign * luck).count();
    let place = if ahead == 0 { word.to_owned() } else { format!("{} {word}", ordinal(ahead + 1)) };
    let place = match !own.is_ranked || own.extra_wins()?.abs() < wording::HAIR {
        true => String::new(),
        false => format!("That is the {place} luck of {}. ", counted(lucks.len(), "team")),
    };
    Some(text![verdict, place, Span::link("See every team’s luck", Action::go(&[("view", "luck")])), "."])
}

struct Plots<'a> {
    context: &'a Context<'a>,
    season: &'a Season,
    /// The team, then those that it is compared with.
    logs: Vec<(TeamId, GameLog<'a>)>,
    metrics: Vec<Metric>,
    window: Option<usize>,
    is_normalised: bool,
}

impl<'a> Plots<'a> {
    fn new(context: &'a Context<'a>, season: &'a Season, team: TeamId) -> Self {
        let mut logs = vec![(team, GameLog::of(season, team))];
        for rival in RIVALS.iter().filter_map(|name| context.chosen_team(name)) {
            if logs.iter().all(|&(shown, _)| shown != rival) {
                logs.push((rival, GameLog::of(season, rival)));
            }
        }
        let total = logs[0].1.running(None).pop().unwrap_or_default();
        let metrics = Metric::ALL.into_iter().filter(|&metric| total.has(metric)).collect();
        let window = WINDOWS.into_iter().find(|&games| context.view.number(WINDOW) == Some(games as f64));
        Self { context, season, logs, metrics, window, is_normalised: context.view.flag(NORMALISED) }
    }

    fn controls(&self) -> Vec<Control> {
        let offered = WINDOWS
            .into_iter()
            .filter(|&games| games < self.logs[0].1.games.len() || Some(games) == self.window);
        let windows = offered.map(|games| match games {
            1 => Choice::new("1", "Each game alone"),
            _ => Choice::new(games.to_string(), format!("The last {games} games")),
        });
        let window = self.window.map(|games| games.to_string()).unwrap_or_default();
        let help = "Divides each average by the whole season’s, so that the metrics share one plot.";
        let mut controls = vec![
            Field::select(
                "Average of",
                window,
                [Choice::new("", "All games so far")].into_iter().chain(windows),
            )
            .on(Action::choose(WINDOW)),
            Field::toggle("Normalised", self.is_normalised).help(help).on(Action::choose(NORMALISED)),
        ];
        // Each choice of a team offers one more.
        let used = RIVALS
            .iter()
            .rposition(|name| self.context.chosen_team(name).is_some())
            .map_or(0, |last| last + 1);
        for (name, label) in
            RIVALS.into_iter().zip(["Compare with", "And with", "And also with"]).take(used + 1)
        {
            let field = team_field(self.season, label, self.context.chosen_team(name), Some("No one"));
            controls.push(field.on(Action::choose(name)));
        }
        controls
    }

    /// A plot for each metric. For and against share it, unless other teams do.
    fn raw(&self) -> Vec<Plot> {
        let mut plots = Vec::new();
        for &metric in &self.metrics {
            let id = format!("rolling-{}", metric.name());
            let title = if matches!(metric, Metric::Points | Metric::Yards) {
                format!("{} per game", self.context.lingo().scoring(metric.title()))
            } else {
                metric.title().to_owned()
            };
            let caption = if metric == Metric::YardsPerPoint {
                "The fewer yards that a point takes, the better the offence."
            } else {
                ""
            };
            let plot = |id: &str, title: String| self.plot(id, title, caption);
            if let [(team, log)] = self.logs.as_slice() {
                let line = |unit| self.line(log, metric, unit, Ink::series(unit as usize), unit_title(unit));
                let title = format!("{}: {}", self.name(*team), title.to_lowercase());
                plots.push(plot(&id, title).marks(Unit::BOTH.map(line)));
                continue;
            }
            for unit in Unit::BOTH {
                let line = |(index, (team, log)): (usize, &(TeamId, GameLog<'_>))| {
                    self.line(log, metric, unit, Ink::series(index), self.name(*team))
                };
                let side = unit_title(unit).to_lowercase();
                plots.push(
                    plot(&format!("{id}-{side}"), format!("{title}, {side}"))
                        .marks(self.logs.iter().enumerate().map(line)),
                );
            }
        }
        plots
    }

    /// For each team, every metric on one plot for and another against.
    fn normalised(&self) -> Vec<Plot> {
        let mut plots = Vec::new();
        for (index, (team, log)) in self.logs.iter().enumerate() {
            for unit in Unit::BOTH {
                let side = unit_title(unit).to_lowercase();
                let title = format!("{}: normalised averages, {side}", self.name(*team));
                let line = |&metric: &Metric| {
                    self.line(
                        log,
                        metric,
                        unit,
                        metric_ink(metric),
                        &wording::short(&self.context.lingo().scoring(metric.title())),
                    )
                };
                let plot =
                    self.plot(&format!("normalised-{side}-{}", index + 1), title, "The whole season’s is 1.");
                plots.push(plot.mark(Rule::at_y(1.0)).marks(self.metrics.iter().map(line)));
            }
        }
        plots
    }

    fn name(&self, team: TeamId) -> &str {
        &self.season.teams[team].name
    }

    fn plot(&self, id: &str, title: String, caption: &str) -> Plot {
        let span = match self.window {
            None => "The average of all games so far.".to_owned(),
            Some(1) => "Each game alone.".to_owned(),
            Some(games) => format!("The average of the last {games} games."),
        };
        let plot =
            Plot::new(id, title, self.context.half_width()).caption(format!("{span} {caption}").trim_end());
        plot.height(260.0).x(Axis::new("Game").whole())
    }

    fn line(&self, log: &GameLog<'_>, metric: Metric, unit: Unit, ink: Ink, label: &str) -> Line {
        let averages = match self.is_normalised {
            true => log.normalised(metric, unit, self.window),
            false => log.rolling(metric, unit, self.window),
        };
        let tip = |(average, &(game, score, side)): (&Option<f64>, _)| {
            let shown = average.map(|it| {
                if self.is_normalised { Format::Decimal(2) } else { wording::figure_format(it) }.show(it)
            });
            let (result, versus) = (self.context.lingo().result(side, score), words::versus(game, side));
            format!(
                "{label}: {}\nAfter {result} {versus} {}",
                shown.unwrap_or_default(),
                self.name(side.opponent)
            )
        };
        let points = (1..).map(f64::from).zip(averages.iter().map(|average| average.unwrap_or(f64::NAN)));
        Line::new(points, ink).label(label).tips(averages.iter().zip(&log.games).map(tip))
    }
}

fn unit_title(unit: Unit) -> &'static str {
    if unit == Unit::Offence { "For" } else { "Against" }
}
