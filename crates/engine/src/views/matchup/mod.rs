//! Any two teams at any site.

mod causes;

pub use causes::{cause_bars, points_of_chance};

use pennant_core::prediction::{Prediction, Predictor};
use pennant_core::ratings::{MODELS, Model, Scale};
use pennant_core::season::{Season, Status, TeamId};
use pennant_report::{Action, Block, Choice, Column, Field, Figure, Format, Shown, Table};

use super::filter::team_field;
use super::or_notice;
use crate::chances::{may_be_drawn, percent, percent_cell, reads_statistics, spread};
use crate::context::Context;
use crate::{Answer, refuse};

#[derive(Clone, Copy, Hash)]
pub struct Matchup {
    pub teams: [TeamId; 2],
    /// 1 where the first team is at home, −1 where the second is, and 0 at a neutral site.
    pub site: i8,
}

impl Matchup {
    /// With the first team in the home side's place, wherever the game is.
    pub fn predict(self, predictor: &dyn Predictor) -> Prediction {
        let [first, second] = self.teams;
        match self.site {
            -1 => predictor.predict(second, first, false).reversed(),
            site => predictor.predict(first, second, site == 0),
        }
    }
}

/// `team` is the first team until the reader chooses another.
pub fn section(context: &Context<'_>, team: Option<TeamId>) -> Answer<Vec<Block>> {
    let season = context.season();
    // A team's own page is about that team, whichever was matched up before.
    let is_fixed = context.view.tab() == "team";
    let first =
        context.chosen_team("first").filter(|_| !is_fixed).or(team).or_else(|| season.members().next());
    let second = |first| {
        context
            .chosen_team("second")
            .filter(|&second| second != first)
            .or_else(|| usual_opponent(context, first))
    };
    let Some(teams) = first.and_then(|first| Some([first, second(first)?])) else {
        return refuse("A match-up needs two teams.");
    };
    let names = teams.map(|team| season.teams[team].name.as_str());
    let sites = [
        ("neutral", 0, "Neutral".to_owned()),
        ("first", 1, format!("At {}", names[0])),
        ("second", -1, format!("At {}", names[1])),
    ];
    let &(site_name, site, _) =
        sites.iter().find(|site| context.view.get("site") == Some(site.0)).unwrap_or(&sites[0]);
    let matchup = Matchup { teams, site };

    let mut controls = Vec::new();
    controls.extend(
        (!is_fixed).then(|| team_field(&season, "First team", first, None).on(Action::choose("first"))),
    );
    controls.extend([
        team_field(&season, "Opponent", Some(teams[1]), None).on(Action::choose("second")),
        Field::select("Site", site_name, sites.map(|(name, _, label)| Choice::new(name, label)))
            .on(Action::choose("site")),
        context.chance_model_control(),
    ]);
    let mut blocks = vec![Block::Controls(controls)];
    blocks.extend(or_notice(figures(context, &season, matchup).map(|figures| vec![Block::Figures(figures)])));
    if [context.model(), context.chance_model()].into_iter().any(reads_statistics) {
        blocks.extend(causes::chart(context, matchup).map(Block::from));
    }
    blocks.push(
        context.fold("verdicts", "What every model says", || Ok(vec![verdicts(context, matchup).into()])),
    );
    Ok(blocks)
}

/// The next team that it plays, or else the best of the others.
fn usual_opponent(context: &Context<'_>, team: TeamId) -> Option<TeamId> {
    let season = context.season();
    let mut to_come = season.games.iter().filter(|game| game.status == Status::Scheduled);
    let next = to_come.find_map(|game| game.side_of(team)).map(|side| side.opponent);
    let best =
        || context.rated(context.model()).ok()?.ranking.order.iter().copied().find(|&other| other != team);
    next.or_else(best).or_else(|| (0..season.teams.len()).find(|&other| other != team))
}

fn figures(context: &Context<'_>, season: &Season, matchup: Matchup) -> Answer<Vec<Figure>> {
    let (model, [first, second]) = (context.chance_model(), matchup.teams);
    let prediction = matchup.predict(&*context.predictor(model)?);
    let chance =
        |team: TeamId, chance| Figure::new(&season.teams[team].name, percent(chance), "chance to win");
    let mut figures = vec![chance(first, prediction.home_win)];
    figures.extend(
        may_be_drawn(&prediction)
            .then(|| Figure::new(context.lingo().tie_title(), percent(prediction.draw), "")),
    );
    figures.push(chance(second, prediction.away_win()));

    let margin_figure = |model: &dyn Model, margin: f64| {
        Figure::new(
            format!("{} spread", model.about().title),
            Format::Decimal(1).show(margin.abs()),
            format!("in favour of {}", season.teams[if margin < 0.0 { second } else { first }].name),
        )
    };
    // A model that rates in points has a spread of its own, which is not drawn toward the average.
    let own = own_spread(context, matchup);
    if context.knows_margins() && !(own.is_some() && model.about().name == context.model().about().name) {
        figures.push(margin_figure(model, prediction.home_margin));
    }
    figures.extend(own.map(|margin| margin_figure(context.model(), margin)));
    Ok(figures)
}

/// The difference of the two ratings on screen, with the home edge, where that is a margin.
fn own_spread(context: &Context<'_>, Matchup { teams: [first, second], site }: Matchup) -> Option<f64> {
    let rated = context.rated(context.model()).ok().filter(|rated| rated.about.scale == Scale::Points)?;
    let is_comparable = rated.about.compares_parts || rated.ranking.parts.connect(first, second);
    let edge = f64::from(site) * rated.fit.constant("home").unwrap_or(0.0);
    is_comparable.then_some(rated.fit.ratings[first]? - rated.fit.ratings[second]? + edge)
}

fn verdicts(context: &Context<'_>, matchup: Matchup) -> Table {
    let season = context.season();
    let verdict =
        |model: &&dyn Model| Some((model.about().title, matchup.predict(&*context.predictor(*model).ok()?)));
    let verdicts: Vec<_> =
        context.gather("Asking each model", matchup, MODELS, verdict).into_iter().flatten().collect();
    let [first, second] = matchup.teams.map(|team| &season.teams[team].name);
    let chance =
        |name, title: &str| Column::new(name, title, Format::Percent(0), "Its chance, by this model.");
    Table::of("matchup", format!("{first} against {second}"), verdicts)
        .caption("Each model’s lead counts for as much as its leads have been worth in earlier games.")
        .column(Column::text("model", "Model"), |verdict| verdict.0)
        .column(chance("first_win", first), |verdict| percent_cell(verdict.1.home_win))
        .column_if_any(chance("draw", context.lingo().tie_title()), |verdict| {
            may_be_drawn(&verdict.1).then(|| percent_cell(verdict.1.draw))
        })
        .column(chance("second_win", second).shown(Shown::Wide), |verdict| percent_cell(verdict.1.away_win()))
        .column(Column::text("spread", "Spread"), |verdict| spread([first, second], verdict.1.home_margin))
        .build()
}
