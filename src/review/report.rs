//! A review in words, with the mistakes that are to be shown.

use super::{MoveReview, Review};
use crate::board::Color;
use crate::record::Record;
use crate::render::{Mark, Scene};

pub(crate) struct Report<'a> {
    pub record: &'a Record,
    pub review: &'a Review,
    pub engine: String,
    /// Whose mistakes are wanted, if not both sides'.
    pub side: Option<Color>,
    /// The mistakes to show, with the worst first.
    pub mistakes: Vec<&'a MoveReview>,
}

impl<'a> Report<'a> {
    /// A report that lists at most `top` mistakes. The review must have at least one move.
    pub fn new(
        record: &'a Record,
        review: &'a Review,
        engine: String,
        side: Option<Color>,
        top: usize,
    ) -> Self {
        let mut mistakes = review.distinct_mistakes(side);
        mistakes.truncate(top);
        Self {
            record,
            review,
            engine,
            side,
            mistakes,
        }
    }

    fn counts_points(&self) -> bool {
        self.review.moves[0].lead.is_some()
    }

    /// Whether the chart shows a win rate. It shows the lead in points instead where that is known.
    pub fn charts_a_win_rate(&self) -> bool {
        self.review.is_win_rate && !self.counts_points()
    }

    /// The height of a move on the chart.
    pub fn chart_value(&self, reviewed: &MoveReview) -> f64 {
        reviewed
            .lead
            .unwrap_or(reviewed.score + if self.review.is_win_rate { 50.0 } else { 0.0 })
    }

    /// The label of the chart's vertical axis.
    pub fn scale(&self) -> &'static str {
        match (self.counts_points(), self.review.is_win_rate) {
            (true, _) => "Black's lead in points",
            (false, true) => "Black's win rate",
            (false, false) => "Black's score",
        }
    }

    /// A cost with its unit.
    pub fn cost(&self, cost: f64) -> String {
        match (self.counts_points(), self.review.is_win_rate) {
            (true, _) => format!("{cost:.1} points"),
            (false, true) => format!("{cost:.0} % of win rate"),
            (false, false) => format!("{cost:.0}"),
        }
    }

    /// How the game stands after a move.
    pub fn standing(&self, reviewed: &MoveReview) -> String {
        let lead = reviewed.lead.map(|lead| {
            format!(
                "{} leads by {:.1}. ",
                if lead < 0.0 { "White" } else { "Black" },
                lead.abs()
            )
        });
        match self.review.is_win_rate {
            true => format!(
                "{}Black's win rate is {:.0} %.",
                lead.unwrap_or_default(),
                50.0 + reviewed.score
            ),
            false => format!("Black's score is {}.", reviewed.score),
        }
    }

    pub fn explain_mistake(&self, reviewed: &MoveReview) -> String {
        format!(
            "Playing {} loses {}; {} is better.",
            reviewed.played,
            self.cost(reviewed.cost()),
            reviewed.best()
        )
    }

    /// The better line, numbered, with a cross where the move was played.
    pub fn better_scene(&self, reviewed: &MoveReview) -> Scene<'static> {
        let index = reviewed.number - 1;
        let game = self.record.position(index);
        Scene::of_line(&game, reviewed.better_line()).marked(
            game.points_placed(self.record.entries()[index].mv),
            Mark::Dead,
        )
    }

    /// The heading of the table of mistakes, or a sentence that says that there are none.
    pub fn heading(&self) -> String {
        let whose = self
            .side
            .map_or(String::new(), |side| format!(" by {}", side.title()));
        match self.mistakes.is_empty() {
            true => format!("The engine found no mistake{whose}"),
            false => format!("Worst mistakes{whose}"),
        }
    }

    /// The headings, and a row for each mistake.
    pub fn table(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let (loss, unit) = if self.review.is_win_rate {
            (">Win rate lost", " %")
        } else {
            (">Score lost", "")
        };
        let points = self.counts_points().then_some(">Points lost");
        let headings = [">Move", "Player", "Played", "Better"]
            .into_iter()
            .chain(points)
            .chain([loss]);
        let row = |reviewed: &&MoveReview| {
            let cells = [
                reviewed.number.to_string(),
                reviewed.color.title().to_owned(),
                reviewed.played.clone(),
                reviewed.best().to_owned(),
            ];
            let points = reviewed.points_lost.map(|points| format!("{points:.1}"));
            cells
                .into_iter()
                .chain(points)
                .chain([format!("{:.0}{unit}", reviewed.loss)])
                .collect()
        };
        (headings.collect(), self.mistakes.iter().map(row).collect())
    }

    pub fn noise_note(&self) -> Option<String> {
        let noise = Some(self.review.noise).filter(|&noise| noise > 0.0)?;
        Some(format!(
            "A loss of up to {} may be only noise, and is not named.",
            self.cost(noise)
        ))
    }
}
