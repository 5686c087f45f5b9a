//! A review in words, with the mistakes that are to be shown.

use super::{Mistake, MoveReview, Review};
use crate::board::Color;
use crate::record::Record;
use crate::render::{Diagram, Mark, Scene, notes};
use crate::util::one_line;

pub(crate) struct Report<'a> {
    pub record: &'a Record,
    pub review: &'a Review,
    pub engine: String,
    /// Whose mistakes are wanted, if not both sides'.
    pub side: Option<Color>,
    /// The mistakes to show, with the worst first.
    pub mistakes: Vec<Mistake>,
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
        let mut mistakes = review.stories(side);
        mistakes.truncate(top);
        Self {
            record,
            review,
            engine,
            side,
            mistakes,
        }
    }

    /// The players with their colours or, if the record names none, the game.
    pub fn title(&self) -> String {
        notes::pairing(self.record).unwrap_or_else(|| self.record.game().title())
    }

    /// How the game ended, as a sentence.
    pub fn result(&self) -> Option<String> {
        let recorded = self.record.recorded_result().map(one_line);
        let result = recorded.or_else(|| Some(self.record.result()?.to_string()))?;
        Some(format!("Result: {result}."))
    }

    fn unit(&self) -> &'static str {
        self.record.game().unit()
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
            (true, _) if self.unit() == "discs" => "Black's lead in discs",
            (true, _) => "Black's lead in points",
            (false, true) => "Black's win rate",
            (false, false) => "Black's lead in units of evaluation",
        }
    }

    /// A cost with its unit.
    pub fn cost(&self, cost: f64) -> String {
        match (self.counts_points(), self.review.is_win_rate) {
            (true, _) => format!("{cost:.1} {}", self.unit()),
            (false, true) => format!("{cost:.0} % of win rate"),
            (false, false) if cost == 1.0 => "1 unit of evaluation".to_owned(),
            (false, false) => format!("{cost:.0} units of evaluation"),
        }
    }

    /// How the game stands after a move.
    pub fn standing(&self, reviewed: &MoveReview) -> String {
        let lead = reviewed.lead.map(|lead| {
            let leader = if lead < 0.0 { "White" } else { "Black" };
            format!("{leader} leads by {}.", self.cost(lead.abs()))
        });
        let other = if self.review.is_win_rate {
            Some(format!(
                "Black's win rate is {:.0} %.",
                50.0 + reviewed.score
            ))
        } else {
            lead.is_none()
                .then(|| format!("The evaluation for Black is {}.", reviewed.score))
        };
        lead.into_iter().chain(other).collect::<Vec<_>>().join(" ")
    }

    /// Each move that is a mistake or begins one, whether it is listed or not, in the order of play.
    pub(super) fn every_mistake(&self) -> Vec<MoveReview> {
        let stories = self.review.stories(self.side).into_iter();
        let later_moves = self.review.mistakes(self.side).into_iter().cloned();
        let mut all: Vec<MoveReview> = stories
            .map(|story| story.first)
            .chain(later_moves)
            .collect();
        all.sort_by_key(|reviewed| reviewed.number);
        all.dedup_by_key(|reviewed| reviewed.number);
        all
    }

    /// What a move does, as a clause: "playing A5 loses 10.1 points".
    pub fn damage(&self, reviewed: &MoveReview) -> String {
        let subject = match reviewed.played.as_str() {
            name if reviewed.is_whole_ladder => format!("the ladder that begins with {name}"),
            "pass" => "passing".to_owned(),
            name => format!("playing {name}"),
        };
        let loss = format!("loses {}", self.cost(reviewed.cost()));
        match reviewed.change_of_outcome {
            Some((best, reached)) if self.counts_points() => {
                format!("{subject} {loss}, and turns a {best} into a {reached}")
            }
            Some((best, reached)) => format!("{subject} turns a {best} into a {reached}"),
            None => format!("{subject} {loss}"),
        }
    }

    pub fn explain_mistake(&self, reviewed: &MoveReview) -> String {
        let mut text = format!("{}; {} is better.", self.damage(reviewed), reviewed.best());
        text[..1].make_ascii_uppercase();
        text
    }

    /// A mistake's reasons, after the numbers of its moves. `None` if it has no reasons.
    pub fn reasons(&self, mistake: &Mistake) -> Option<String> {
        let texts = mistake
            .first
            .reasons
            .iter()
            .map(|reason| reason.text.as_str());
        let text = texts.collect::<Vec<_>>().join(" ");
        let heading = mistake.heading();
        match text.as_str() {
            "" => None,
            _ if text.starts_with(&heading) => Some(text),
            _ => Some(format!("{heading}: {text}")),
        }
    }

    /// The better line, numbered, with a cross where the move was played.
    pub fn better_scene(&self, reviewed: &MoveReview) -> Scene<'static> {
        let index = reviewed.number - 1;
        Diagram::of_line(&self.record.position(index), reviewed.better_line())
            .with_cross(self.record.entries()[index].mv)
            .scene()
    }

    /// The move and its punishment, numbered, with triangles on the stones that the reasons concern.
    pub fn punishment_scene(&self, reviewed: &MoveReview) -> Scene<'static> {
        let game = self.record.position(reviewed.number - 1);
        let on_board = game.stones();
        let stones = reviewed.reasons.iter().flat_map(|reason| &reason.stones);
        let stones = stones.copied().filter(|&stone| on_board[stone].is_some());
        let scene = Diagram::of_line(&game, &reviewed.punished_line()).scene();
        scene.marked(stones, Mark::Target)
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
        let column = |heading, cell: &dyn Fn(&Mistake) -> Option<String>| {
            let cells: Vec<Option<String>> = self.mistakes.iter().map(cell).collect();
            cells
                .iter()
                .any(Option::is_some)
                .then_some((heading, cells))
        };
        let points = if self.unit() == "discs" {
            ">Discs lost"
        } else {
            ">Points lost"
        };
        let win_rate = |mistake: &Mistake| {
            let loss = Some(mistake.first.loss.min(100.0)).filter(|_| self.review.is_win_rate)?;
            Some(format!("{loss:.0} %"))
        };
        let evaluation = |mistake: &Mistake| {
            let is_the_only_figure = !self.review.is_win_rate && !self.counts_points();
            is_the_only_figure.then(|| format!("{:.0}", mistake.first.loss))
        };
        let columns = [
            column(">Move", &|mistake| Some(mistake.span())),
            column("Player", &|mistake| {
                Some(mistake.first.color.title().to_owned())
            }),
            column("Played", &|mistake| Some(mistake.first.played.clone())),
            column("Better", &|mistake| Some(mistake.first.best().to_owned())),
            column(points, &|mistake| {
                Some(format!("{:.1}", mistake.first.points_lost?))
            }),
            column(">Win rate lost", &win_rate),
            column(">Evaluation lost", &evaluation),
            column("Why", &|mistake| {
                Some(mistake.first.reasons.first()?.kind.to_string())
            }),
        ];
        let (headings, columns): (Vec<_>, Vec<_>) = columns.into_iter().flatten().unzip();
        let row = |row: usize| {
            columns
                .iter()
                .map(move |cells| cells[row].clone().unwrap_or_default())
        };
        (
            headings,
            (0..self.mistakes.len())
                .map(|index| row(index).collect())
                .collect(),
        )
    }

    pub fn noise_note(&self) -> Option<String> {
        let noise = Some(self.review.noise).filter(|&noise| noise > 0.0)?;
        Some(format!(
            "A loss of up to {} may be only noise, and is not named.",
            self.cost(noise)
        ))
    }
}
