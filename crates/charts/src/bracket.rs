//! A playoff bracket: a tree where there is room for one, and otherwise its rounds one under another.

use pennant_report::{Action, Chart};

use crate::{Anchor, Canvas, Font, Ink, Point, Stroke, clip_text};

const LINE: f64 = 21.0;
const PITCH: f64 = 2.0 * LINE + 14.0;
const HEADER: f64 = 26.0;
const GAP: f64 = 22.0;
const NARROWEST_COLUMN: f64 = 165.0;
const WIDEST_COLUMN: f64 = 300.0;

pub struct Bracket {
    pub id: String,
    pub title: String,
    pub caption: String,
    pub rounds: Vec<Round>,
    /// How many series high the tree is.
    pub rows: usize,
}

pub struct Round {
    pub title: String,
    /// From the top down.
    pub series: Vec<Series>,
}

pub struct Series {
    /// Its centre, as a share of the tree's height.
    pub height: f64,
    /// The height of the series in the next round that its winner goes to, where that is fixed.
    pub feeds: Option<f64>,
    /// Two, or one with a bye. `None` is still to be decided.
    pub sides: Vec<Option<Side>>,
    /// Where each side that is still to be decided will come from, or nothing.
    pub awaited: [String; 2],
}

pub struct Side {
    pub team: String,
    pub seed: String,
    /// A score or a chance, or nothing.
    pub figure: String,
    pub tip: String,
    pub has_won: Option<bool>,
    pub is_followed: bool,
}

impl Bracket {
    pub fn draw(self, width: f64) -> Chart {
        let column = ((width + GAP) / self.rounds.len().max(1) as f64).min(WIDEST_COLUMN);
        let canvas = if column < NARROWEST_COLUMN { self.list(width) } else { self.tree(width, column) };
        canvas.finish(self.id, self.title, self.caption)
    }

    fn tree(&self, width: f64, column: f64) -> Canvas {
        let height = PITCH * self.rows as f64;
        let mut canvas = Canvas::new(width, HEADER + height);
        for (index, round) in self.rounds.iter().enumerate() {
            let (left, right) = (column * index as f64, column * (index + 1) as f64 - GAP);
            heading(&mut canvas, (left, 0.0), &round.title, column - GAP);
            for series in &round.series {
                let y = HEADER + height * series.height;
                if let Some(next) = series.feeds.map(|share| HEADER + height * share) {
                    let bend = right + GAP / 2.0;
                    let path = [(right, y), (bend, y), (bend, next), (right + GAP, next)];
                    canvas.line(&path, Stroke::new(Ink::Faint, 1.0));
                }
                series.draw(&mut canvas, (left, y), column - GAP);
            }
        }
        canvas
    }

    /// Leaves out the rounds in which nobody is known yet.
    fn list(&self, width: f64) -> Canvas {
        let across = ((width / 240.0) as usize).max(1);
        let column = (width + GAP) / across as f64;
        let (mut top, mut headings, mut boxes) = (0.0, Vec::new(), Vec::new());
        for round in &self.rounds {
            let is_known = |it: &&Series| it.sides.iter().any(Option::is_some) || !it.awaited[0].is_empty();
            let known: Vec<&Series> = round.series.iter().filter(is_known).collect();
            if !known.is_empty() {
                headings.push((top, &round.title));
                top += HEADER;
            }
            for row in known.chunks(across) {
                let height = LINE * row.iter().map(|series| series.sides.len()).max().unwrap_or(0) as f64;
                boxes.extend(
                    row.iter().zip(0..).map(|(it, at)| (*it, (column * f64::from(at), top + height / 2.0))),
                );
                top += height + 10.0;
            }
        }
        let mut canvas = Canvas::new(width, top);
        headings.into_iter().for_each(|(top, title)| heading(&mut canvas, (0.0, top), title, width));
        boxes.into_iter().for_each(|(series, at)| series.draw(&mut canvas, at, column - GAP));
        canvas
    }
}

fn heading(canvas: &mut Canvas, (left, top): Point, title: &str, width: f64) {
    let font = Font::AXIS.bold();
    canvas.text((left, top + 11.0), &clip_text(title, font, width), font, Anchor::Start);
}

impl Series {
    fn draw(&self, canvas: &mut Canvas, (left, middle): Point, width: f64) {
        let (top, right) = (middle - LINE * self.sides.len() as f64 / 2.0, left + width);
        let bottom = 2.0 * middle - top;
        canvas.rect((left, top), (right, bottom), Ink::Grid.at(0.35));
        for (line, side) in self.sides.iter().enumerate() {
            let y = top + LINE * (line as f64 + 0.5);
            let Some(side) = side else {
                canvas.text((left + 27.0, y), &self.awaited[line], Font::AXIS, Anchor::Start);
                continue;
            };
            if side.is_followed {
                canvas.rect((left, y - LINE / 2.0), (right, y + LINE / 2.0), Ink::Accent.at(0.16));
            }
            let font = match side.has_won {
                Some(true) => Font::label(Ink::Text).bold(),
                Some(false) => Font::label(Ink::Muted),
                None => Font::label(Ink::Text),
            };
            let indent = 12.0 + Font::AXIS.width_of(&side.seed).max(15.0);
            let room = width - indent - font.width_of(&side.figure) - 12.0;
            canvas.text((left + indent - 6.0, y), &side.seed, Font::AXIS, Anchor::End);
            canvas.text((left + indent, y), &clip_text(&side.team, font, room), font, Anchor::Start);
            canvas.text((right - 7.0, y), &side.figure, font, Anchor::End);
            let action = Some(Action::show_team(&side.team));
            canvas.spot((left + width / 2.0, y), (width / 2.0, LINE / 2.0), &side.tip, action);
        }
        if self.sides.len() > 1 {
            canvas.line(&[(left, middle), (right, middle)], Stroke::new(Ink::Grid, 1.0));
        }
        canvas.outline((left + 0.5, top), (right - 0.5, bottom), Stroke::new(Ink::Faint.at(0.7), 1.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bracket() -> Bracket {
        let side = |team: &str| Side {
            team: team.into(),
            seed: "1".into(),
            figure: String::new(),
            tip: team.into(),
            has_won: None,
            is_followed: false,
        };
        let round = |title: &str, sides| Round {
            title: title.into(),
            series: vec![Series { height: 0.5, feeds: None, sides, awaited: Default::default() }],
        };
        let rounds = vec![
            round("Semi", vec![Some(side("Alder")), Some(side("Birch"))]),
            round("Last", vec![None, None]),
        ];
        Bracket { id: "bracket".into(), title: String::new(), caption: String::new(), rounds, rows: 1 }
    }

    #[test]
    fn a_narrow_screen_gets_only_the_rounds_that_have_teams() {
        let [wide, narrow] = [800.0, 290.0].map(|width| bracket().draw(width));
        assert!(wide.marks.contains("Last") && !narrow.marks.contains("Last"));
        assert!(narrow.spots.len() == 2 && narrow.spots.iter().all(|spot| spot.x + spot.reach.0 <= 290.0));
    }
}
