//! A review in words, with the mistakes that are to be shown.

use super::{Review, Verdict};
use crate::board::Color;
use crate::record::Record;
use crate::render::{Mark, Scene};

pub(crate) struct Report<'a> {
    pub record: &'a Record,
    pub review: &'a Review,
    pub engine: String,
    /// Whose mistakes are wanted, if not both sides'.
    pub side: Option<Color>,
    /// The worst first.
    pub mistakes: Vec<&'a Verdict>,
}

impl<'a> Report<'a> {
    /// Of a review that has some verdicts, with at most `top` mistakes.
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
        self.review.verdicts[0].lead.is_some()
    }

    /// The chart is of the lead if that is known, and is then no win rate.
    pub fn charts_a_win_rate(&self) -> bool {
        self.review.is_win_rate && !self.counts_points()
    }

    /// The figure for a move on that chart.
    pub fn charted(&self, verdict: &Verdict) -> f64 {
        verdict
            .lead
            .unwrap_or(verdict.score + if self.review.is_win_rate { 50.0 } else { 0.0 })
    }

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
    pub fn standing(&self, verdict: &Verdict) -> String {
        let lead = verdict.lead.map(|lead| {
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
                50.0 + verdict.score
            ),
            false => format!("Black's score is {}.", verdict.score),
        }
    }

    pub fn blame(&self, verdict: &Verdict) -> String {
        format!(
            "Playing {} loses {}; {} is better.",
            verdict.played,
            self.cost(verdict.cost()),
            verdict.best()
        )
    }

    /// The better line, numbered, with a cross where the move was played.
    pub fn better_scene(&self, verdict: &Verdict) -> Scene<'static> {
        let index = verdict.number - 1;
        let game = self.record.position(index);
        Scene::of_line(&game, verdict.better_line())
            .marked(game.landing(self.record.entries()[index].mv), Mark::Dead)
    }

    /// What stands over the table of mistakes, or in its place.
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
        let row = |verdict: &&Verdict| {
            let cells = [
                verdict.number.to_string(),
                verdict.color.title().to_owned(),
                verdict.played.clone(),
                verdict.best().to_owned(),
            ];
            let points = verdict.points_lost.map(|points| format!("{points:.1}"));
            cells
                .into_iter()
                .chain(points)
                .chain([format!("{:.0}{unit}", verdict.loss)])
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
