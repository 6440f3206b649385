//! One team's race: its chances by final record, what it needs, and whom to root for.

use pennant_charts::{Axis, Bar, Bars, Ink, Plot};
use pennant_core::projection::{Condition, Counted, Goal, Measure, Needs, Outlook, Swing, TeamOdds};
use pennant_core::season::{Season, TeamId};
use pennant_report::{
    Action, Block, Chart, Choice, Column, Field, Figure, Format, Shown, Span, Table, Text, text,
};

use super::goals::{self, wording};
use super::odds::{expected_so_far, likely_range};
use super::picks::Board;
use super::race::Projection;
use crate::context::Context;
use crate::{Answer, words};

/// The view parameter for what the team is playing for.
const GOAL: &str = "goal";
/// A final figure less likely than this gets no bar.
const RARE: f64 = 0.002;
/// A chance given a final figure needs this many runs behind it.
const FEWEST_RUNS: u64 = 25;
/// A game that moves a chance by less than this is left out of the guide.
const SLIGHT: f64 = 0.002;

struct Story<'a> {
    context: &'a Context<'a>,
    projection: &'a Projection,
    season: &'a Season,
    team: TeamId,
    goal: Goal,
}

/// The section of the Team view.
pub fn team_section(context: &Context<'_>, team: TeamId) -> Answer<Vec<Block>> {
    let race = context.race();
    let is_alive =
        race.standings.teams[team].stage.is_some() && context.proofs(&race).of(team, Goal::Title).is_none();
    if context.season().teams[team].guest
        || race.plan.games_to_come().len() == 0 && !(is_alive && race.is_whole)
    {
        return Ok(Vec::new());
    }
    section(context, &context.projection()?, team, "The rest of the season")
}

pub fn section(
    context: &Context<'_>,
    projection: &Projection,
    team: TeamId,
    heading: &str,
) -> Answer<Vec<Block>> {
    let (season, plan) = (context.season(), &projection.race.plan);
    let open: Vec<Goal> = goals::offered(plan)
        .filter(|&goal| goal != Goal::PlayIn && projection.proofs.of(team, goal).is_none())
        .collect();
    let named = open.iter().find(|&&goal| context.view.get(GOAL) == Some(wording(plan, goal).name));
    let is_live = |goal: &&Goal| (0.03..0.97).contains(&projection.odds.chance(team, **goal));
    let goal = named.or(open.iter().find(is_live)).or(open.first()).copied();
    let story = Story { context, projection, season: &season, team, goal: goal.unwrap_or(Goal::Title) };
    let mut blocks = vec![Block::heading(heading), Block::Figures(story.figures()?)];
    if plan.games_to_come().len() == 0 {
        return Ok(blocks);
    }

    let key = (context.chance_model().about().name, &projection.race.picks, team);
    let Some(task) = &*context.cached(("focus", key), || projection.task.focused(&season, team)) else {
        return Ok(blocks);
    };
    let job = context.farm("Trying each coming game both ways", key, task);
    let job = job.borrow();
    let Some(odds) = TeamOdds::new(task, &job.state.tally) else { return Ok(blocks) };
    let outlook = Outlook::new(&projection.task, team, odds.measure());
    let unit = match (odds.measure().points, odds.measure().counted) {
        (true, _) => "points".to_owned(),
        (false, Counted::All) => "wins".to_owned(),
        (false, _) => format!("{} wins", goals::table_noun(plan).to_lowercase()),
    };
    let mut charts = vec![vec![story.distribution(&outlook, &unit).into()]];
    let Some(goal) = goal else { return Ok([blocks, vec![Block::Columns(charts)]].concat()) };
    charts.push(vec![story.by_figure(&outlook, &odds, &unit).into()]);

    if open.len() > 1 {
        let choices = open.iter().map(|&goal| wording(plan, goal)).map(|it| Choice::new(it.name, it.title));
        blocks.push(Block::Controls(vec![
            Field::tabs("Playing for", wording(plan, goal).name, choices).on(Action::choose(GOAL)),
        ]));
    }
    let swings = odds.swings(goal);
    if job.is_finished() && projection.race.is_whole {
        blocks
            .extend(story.needs(
                &context.cached(("needs", key, goal as u8), || Needs::new(plan, team, goal, &swings)),
            ));
    }
    if outlook.chances.len() > 1 {
        blocks.push(Block::Columns(charts));
    }
    blocks.extend(story.guide(&odds, swings));
    Ok(blocks)
}

impl Story<'_> {
    fn name(&self) -> &str {
        goals::name(self.season, self.team)
    }

    fn doing(&self) -> String {
        wording(&self.projection.race.plan, self.goal).doing
    }

    fn figures(&self) -> Answer<Vec<Figure>> {
        let (Projection { race, task, odds, proofs }, team) = (self.projection, self.team);
        let before = self.context.odds_before();
        let chance = |goal: Goal| {
            let change =
                before.as_ref().map(|before| 100.0 * (odds.chance(team, goal) - before.chance(team, goal)));
            let detail = match proofs.of(team, goal) {
                Some(true) if goal != Goal::Relegation => "clinched".into(),
                Some(false) if goal == Goal::Relegation => "safe".into(),
                Some(false) if goal != Goal::PlayIn => "eliminated".into(),
                _ => change.map(|change| Format::Move(1).show(change)).unwrap_or_default(),
            };
            Figure::new(wording(&race.plan, goal).title, self.projection.shown(team, goal), detail)
        };
        let mut figures: Vec<Figure> = goals::offered(&race.plan).map(chance).collect();
        if race.plan.games_to_come().len() > 0 {
            let measure =
                if race.plan.has_points() { Measure::of_table(&race.plan, team) } else { Measure::WINS };
            let outlook = Outlook::new(task, team, measure);
            let range = likely_range(&outlook).map(|range| format!("likely {range}")).unwrap_or_default();
            figures.push(Figure::new(
                if measure.points { "Final points" } else { "Final wins" },
                Format::Decimal(1).show(outlook.mean),
                range,
            ));
        }
        let (record, expected) = (self.season.regular_records()[team], expected_so_far(self.context)?[team]);
        if record.games() > 0 {
            figures.push(Figure::new(
                "Wins so far",
                record.wins.to_string(),
                format!("{expected:.1} expected"),
            ));
        }
        Ok(figures)
    }

    /// Bars over the final figures that are not rare.
    fn bars(
        &self,
        id: &str,
        title: String,
        unit: &str,
        outlook: &Outlook,
        bar: impl Fn(usize) -> Option<(f64, Ink)>,
    ) -> Plot {
        let likely = (0..outlook.chances.len()).filter(|&index| outlook.chances[index] >= RARE);
        let places: Vec<usize> = likely.collect();
        let bar = |&index: &usize| {
            let (value, ink) = bar(index)?;
            let tip = format!("{} {unit}\n{}", outlook.figure(index), Format::Chance.show(value));
            Some(Bar { place: index as f64, value, ink, figure: goals::terse(value), tip })
        };
        let (first, last) =
            (places.first().map_or(0.0, |&it| it as f64), places.last().map_or(0.0, |&it| it as f64));
        let ticks = places.iter().map(|&index| (index as f64, outlook.figure(index).to_string()));
        Plot::new(id, title, self.context.half_width())
            .height(260.0)
            .x(Axis::new(format!("Final {unit}")).range(first - 0.6, last + 0.6).ticks(ticks))
            .y(Axis::new("").format(Format::Percent(0)))
            .mark(Bars::upright(places.iter().filter_map(bar)))
    }

    fn distribution(&self, outlook: &Outlook, unit: &str) -> Chart {
        let title = format!("{}: the chance of each total", self.name());
        let plot = self
            .bars("final-record", title, unit, outlook, |index| Some((outlook.chances[index], Ink::Faint)));
        plot.caption("Exact, by total probability over the games left.").draw()
    }

    fn by_figure(&self, outlook: &Outlook, odds: &TeamOdds<'_>, unit: &str) -> Chart {
        let ink = if self.goal == Goal::Relegation { Ink::Contrast } else { Ink::Accent };
        let bar = |index| {
            Some(odds.given_figure(index, self.goal)).filter(|it| it.1 >= FEWEST_RUNS).map(|it| (it.0, ink))
        };
        let ticks = (0..=4)
            .map(|quarter| f64::from(quarter) / 4.0)
            .map(|share| (share, Format::Percent(0).show(share)));
        self.bars("by-record", format!("The chance of {}, by total", self.doing()), unit, outlook, bar)
            .y(Axis::new("").range(0.0, 1.08).ticks(ticks))
            .caption("From the simulated seasons that end on each total.")
            .draw()
    }

    /// Such as "a win", or "a Dallas loss or tie".
    fn condition(&self, condition: &Condition) -> Text {
        let (game, groups) = (&self.season.games[condition.game], &self.projection.race.plan.groups);
        let (winner, loser) =
            if condition.home_wins { (game.home, game.away) } else { (game.away, game.home) };
        let or_tie =
            if condition.or_tie { format!(" or {}", self.context.lingo().tie()) } else { String::new() };
        if let Some(side) = game.side_of(self.team) {
            let result = if winner == self.team { "a win" } else { "a loss" };
            return text![
                format!("{result}{or_tie} {} ", words::versus(game, side)),
                words::team(self.season, side.opponent)
            ];
        }
        // A fan watches the rival, not whoever it happens to play.
        let concern = |other: TeamId| {
            let chance = self.projection.odds.chance(other, self.goal);
            let pools = [other, self.team].map(|team| groups.home_of(team).map(|(table, _)| table.pool));
            (
                pools[0] == pools[1],
                (1e6 * chance * (1.0 - chance)) as u32,
                groups.table_of[other] == groups.table_of[self.team],
            )
        };
        let (subject, result) =
            if concern(winner) > concern(loser) { (winner, "win") } else { (loser, "loss") };
        text![format!("a {result}{or_tie} for "), words::team(self.season, subject)]
    }

    fn needs(&self, needs: &Needs) -> Vec<Block> {
        let [good, bad] = match self.goal {
            Goal::Playoffs => ["In".to_owned(), "Out".to_owned()],
            Goal::Relegation => ["Safe".to_owned(), "Down".to_owned()],
            _ => [format!("Sure of {}", self.doing()), format!("No chance of {}", self.doing())],
        };
        let sentence = |(label, ways): (String, &Vec<Vec<Condition>>)| {
            let way =
                |way: &Vec<Condition>| Text::list(way.iter().map(|condition| self.condition(condition)));
            let ways = ways.iter().map(way).reduce(|ways, way| text![ways, "; or with ", way])?;
            Some(text![Span::strong(label), " with ", ways, "."])
        };
        let mut sentences: Vec<Text> = [(good.clone(), &needs.to_succeed), (bad, &needs.to_fail)]
            .into_iter()
            .filter_map(sentence)
            .collect();
        let says_so_already = needs
            .to_succeed
            .iter()
            .flatten()
            .any(|it| self.season.games[it.game].side_of(self.team).is_some());
        if needs.controls_fate && !says_so_already {
            sentences.push(text![Span::strong(good), " by winning every game left, whatever else happens."]);
        }
        sentences.into_iter().map(Block::Paragraph).collect()
    }

    fn guide(&self, odds: &TeamOdds<'_>, mut swings: Vec<Swing>) -> Option<Block> {
        let (season, board, goal) = (self.season, Board::new(self.context), self.goal);
        swings.retain(|swing| swing.size() >= SLIGHT.max(odds.noise(goal)));
        let game = |swing: &Swing| &season.games[swing.game];
        let friend = |swing: &Swing| {
            game(swing).sides()[usize::from((swing.home_win > swing.away_win) == (goal == Goal::Relegation))]
        };
        let foe = |swing: &Swing| {
            text![words::versus(game(swing), friend(swing)), " ", words::team(season, friend(swing).opponent)]
        };
        let after = |change: f64| odds.after(goal, self.projection.odds.chance(self.team, goal), change);
        let result = |swing: &Swing, wins: bool| {
            after(if friend(swing).is_home == wins { swing.home_win } else { swing.away_win })
        };
        let chance = |name, title: &str| {
            let help = format!("The chance of {} for {} after that result.", self.doing(), self.name());
            Column::new(name, title, Format::Chance, help).shown(Shown::Wide)
        };
        let help = "Percentage points between the best result and the worst.";
        let now = self.projection.shown(self.team, goal);
        let table = Table::of("rooting-guide", format!("Who {} should root for", self.name()), swings)
            .caption(format!(
                "The coming games, by how far each moves the chance of {} from {now}.",
                self.doing()
            ))
            .column(Column::text("root_for", "Root for"), |swing| {
                words::team_cell(season, friend(swing).team)
            })
            .column(Column::new("swing", "Swing", Format::Decimal(1), help), |swing| 100.0 * swing.size())
            .column(Column::text("against", "Against"), foe)
            .column(chance("if_won", "If they win"), |swing| result(swing, true))
            .column_if_any(chance("if_drawn", self.context.lingo().tie_title()), |swing| {
                swing.draw.map(after)
            })
            .column(chance("if_lost", "If they lose"), |swing| result(swing, false))
            .column_if_any(Board::column().shown(Shown::Wide), |swing| {
                board.buttons(season, swing.game, false)
            })
            .build();
        (table.rows() > 0).then(|| table.into())
    }
}
