//! What a player should work on, judged by what the mistakes of each kind cost.

use super::{Mistake, ReasonKind, Report};
use crate::board::Color;
use crate::render::table::counted;

/// A thing to work on, and how.
type Lesson = (&'static str, &'static str);

fn lesson(kind: ReasonKind) -> Lesson {
    match kind {
        ReasonKind::Atari => (
            "noticing atari",
            "After each of the opponent's moves, count the liberties of the stones that it touches.",
        ),
        ReasonKind::SelfAtari => (
            "avoiding self-atari",
            "Before you place a stone, count the liberties that its chain will have.",
        ),
        ReasonKind::Ladder => (
            "ladders",
            "Read a ladder to its end before you run or chase, and leave stones that are caught.",
        ),
        ReasonKind::MissedCapture => (
            "capturing",
            "Before you play elsewhere, look at each of the opponent's chains that has one or two liberties.",
        ),
        ReasonKind::Dies | ReasonKind::OwnEye => (
            "keeping groups alive",
            "Before you leave a group, find its two eyes or its way out.",
        ),
        ReasonKind::MissedKill => (
            "killing weak groups",
            "When a group of the opponent's is surrounded, look for the point that takes its second eye.",
        ),
        ReasonKind::Cut => (
            "cutting and connecting",
            "Look for the cutting points of both sides, and read what happens after a stone there.",
        ),
        ReasonKind::Wasted => (
            "leaving what is settled",
            "Before you add a move, ask what the opponent could really do there if you played elsewhere.",
        ),
        ReasonKind::Small => (
            "finding the large point",
            "Before you answer locally, look over the whole board for a move that gains more.",
        ),
    }
}

fn total_cost(mistakes: &[&Mistake]) -> f64 {
    mistakes.iter().map(|mistake| mistake.first.cost()).sum()
}

impl Report<'_> {
    /// A paragraph for each side that the report covers.
    pub fn advice(&self) -> Vec<(Color, String)> {
        let sides = Color::ALL.iter().copied();
        let sides = sides.filter(|&color| self.side.is_none_or(|side| side == color));
        sides.map(|color| (color, self.advice_for(color))).collect()
    }

    fn advice_for(&self, color: Color) -> String {
        let side = color.title();
        let mistakes = self.review.stories(Some(color));
        let mut lessons: Vec<(Lesson, Vec<&Mistake>)> = Vec::new();
        for mistake in &mistakes {
            let Some(lesson) = mistake
                .first
                .reasons
                .first()
                .map(|reason| lesson(reason.kind))
            else {
                continue;
            };
            match lessons.iter_mut().find(|(known, _)| *known == lesson) {
                Some((_, cases)) => cases.push(mistake),
                None => lessons.push((lesson, vec![mistake])),
            }
        }
        lessons.sort_by(|a, b| total_cost(&b.1).total_cmp(&total_cost(&a.1)));
        match &lessons[..] {
            _ if mistakes.is_empty() => format!("The engine found no mistake by {side}."),
            [] => {
                let all: Vec<&Mistake> = mistakes.iter().collect();
                let worst = &mistakes[0].first;
                format!(
                    "{side} made {}. Start with move {}, where {} was better than {}.",
                    self.tally(&all),
                    worst.number,
                    worst.best(),
                    worst.played
                )
            }
            [((topic, tip), cases), others @ ..] => {
                let next = others.first().map_or(String::new(), |((topic, _), cases)| {
                    format!(" Then work on {topic}: {}.", self.tally(cases))
                });
                format!(
                    "{side} should work on {topic}: {}, {} move {}. {tip}{next}",
                    self.tally(cases),
                    if cases.len() == 1 {
                        "at"
                    } else {
                        "the worst at"
                    },
                    cases[0].first.number
                )
            }
        }
    }

    fn tally(&self, mistakes: &[&Mistake]) -> String {
        let count = counted(mistakes.len() as u64, "mistake");
        format!("{count} that cost {}", self.cost(total_cost(mistakes)))
    }
}
