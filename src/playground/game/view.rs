//! A game as `web/page/go.js` shows it.

use serde_json::{Value, json};

use super::{Game, tree};
use crate::agent::{Summary, Thinking};
use crate::board::Color;
use crate::game::{AnyGame, AnyMove, Game as _};
use crate::record::{GameResult, Record};
use crate::render::Diagram;
use crate::render::Scene;
use crate::render::notes;
use crate::render::page::{Payload, PayloadBuilder};
use crate::render::thinking::{self, Columns};
use crate::session::wording::{training, words};
use crate::session::{Seat, Stage};

const MAX_ROWS: usize = 6;

impl Game {
    pub(super) fn view(&self) -> Payload {
        let mut packer = PayloadBuilder::default();
        let record = self.session.record();
        let shown = self.shown();
        let game = record.position(shown);
        let (stage, status) = self.stage(&game);
        let player = |color: Color| {
            let seated = &self.session.players[color.index()];
            let named = notes::player(record, color)
                .filter(|name| seated.is_human() && *name != seated.short_name());
            named.unwrap_or_else(|| {
                if seated.is_human() {
                    "A person".to_owned()
                } else {
                    seated.short_name()
                }
            })
        };
        let count = self
            .session
            .controller
            .count()
            .filter(|_| shown == self.played());
        let scene = match (
            &count,
            self.shows_owners.then(|| game.likely_owners()).flatten(),
        ) {
            (Some(count), _) => Scene::of_count(&game, count),
            (None, Some(owners)) => Scene::of_record(record, shown).with_ownership(&owners),
            (None, None) => self.session.controller.numbered_line().unwrap_or_else(|| {
                Scene::of_record(record, shown).with_markup(record, shown, false)
            }),
        };
        let trainer = self.session.controller.trainer();
        let advised = self
            .advice
            .as_ref()
            .and_then(|advice| best_move(advice, &game));
        let hinted = self
            .hinted
            .or(advised)
            .and_then(|mv| game.points_placed(mv).pop());
        let tally = match &count {
            _ if let Some(trainer) = trainer => Vec::from_iter(training::tally(&trainer.tally)),
            Some(count) => Color::ALL
                .iter()
                .map(|&color| words::points(count, color))
                .collect(),
            None => vec![game.tally()],
        };
        let controller = &self.session.controller;
        let last = shown.checked_sub(1).map(|index| &record.entries()[index]);
        let view = json!({
            "title": trainer.map_or_else(|| title(record), |_| training::title(record)),
            "isTraining": trainer.is_some(),
            "board": packer.board(&scene),
            "stage": stage,
            "status": status,
            "message": self.message,
            "caption": notes::caption(record, shown),
            "players": [player(Color::Black), player(Color::White)],
            "hasPerson": self.session.controller.has_person(),
            "toPlay": game.to_play().name(),
            "tally": tally,
            "shown": shown,
            // A problem's later moves are its answer.
            "played": if record.is_problem() { shown } else { self.played() },
            "hint": hinted.map(|point| game.board_size().index(point)),
            "showsOwners": self.shows_owners,
            "thinking": self.thinking(&mut packer),
            "notes": Vec::from_iter(scene.footnote().into_iter().chain(self.notes())),
            "isPass": last.is_some_and(|entry| Some(entry.mv) == game.pass()),
            "thinkingKeys": Vec::from_iter((shown.saturating_sub(1).max(1)..=shown).rev().map(|moves| tree::key(record, moves))),
            "tree": if record.is_problem() { Vec::new() } else { tree::outline(record) },
            "isOffTheMainLine": !record.is_problem() && (controller.trial_start().is_some() || !record.is_on_main_line()),
            "games": record.place_in_file().1,
            "saved": self.saved(),
        });
        packer.close(&view)
    }

    /// The name of the stage that the page is in, and the status line for it.
    fn stage(&self, game: &AnyGame) -> (&'static str, String) {
        let side = game.to_play().title();
        let controller = &self.session.controller;
        if let Some(trainer) = controller.trainer() {
            let stage = trainer.inquiry().map_or("person", |_| "judging");
            return (stage, training::status(controller));
        }
        let recorded = controller.record().recorded_result_at(self.shown());
        let end_of_game = (recorded.and_then(read_result))
            .map(|result| format!("The game ended here: {}.", in_words(result)))
            .or_else(|| notes::end_of_game(controller.record(), self.shown()))
            .filter(|_| controller.is_browsing());
        let is_question = controller.record().is_question(self.shown())
            && (controller.is_browsing() || controller.is_person(game.to_play()));
        match controller.stage() {
            _ if is_question => ("person", format!("{side} to play: find the answer.")),
            _ if self.shown() < self.played() => (
                "earlier",
                format!("After move {} of {}.", self.shown(), self.played()),
            ),
            Stage::ToMove(..) if let Some(end) = end_of_game => ("over", end),
            Stage::ToMove(_, Seat::Engine) => ("engine", format!("{side} to play.")),
            Stage::ToMove(..) => ("person", format!("{side} to play: choose a point.")),
            Stage::Counting(count) => {
                let result = in_words(GameResult::Counted(count.lead()));
                let dead = if count.dead.is_empty() {
                    "every stone is alive"
                } else {
                    "the crossed stones are dead"
                };
                (
                    "counting",
                    format!("{result}, if {dead}. Choose a stone to correct that."),
                )
            }
            Stage::Over(result) => ("over", format!("{}.", in_words(result))),
        }
    }

    fn notes(&self) -> Vec<String> {
        if self.session.controller.trainer().is_some() {
            return training::notes(&self.session.controller);
        }
        let record = self.session.record();
        let shown = self.shown();
        let is_loaded = !record.is_by_gomaze();
        let before = match shown {
            0 if is_loaded => [notes::warnings(record), notes::occasion(record)].concat(),
            // A problem's reply does not hide the comment before it.
            2.. if record.is_problem() && shown.is_multiple_of(2) => record.comments(shown - 1),
            _ => Vec::new(),
        };
        // What an engine wrote on its move is shown by the board, and as its thinking.
        let mut comments = record.comments(shown);
        comments.retain(|comment| comment.contains('\n') || !Summary::is_written_in(comment));
        [
            before,
            comments,
            notes::end_of_line(record, shown).into_iter().collect(),
        ]
        .concat()
    }

    /// The advice, or else what was behind the last move that an engine made.
    fn thinking(&self, packer: &mut PayloadBuilder) -> Option<Value> {
        let record = self.session.record();
        let behind = |moves: usize| {
            let thinking = record.entries()[moves].thinking.as_ref()?;
            let is_blank = thinking.depths.is_empty() && thinking.summary.to_string().is_empty();
            (!is_blank).then_some((moves, thinking))
        };
        let latest = || {
            (self.shown().saturating_sub(2)..self.shown())
                .rev()
                .find_map(behind)
        };
        let (moves, thinking) = self
            .advice
            .as_ref()
            .map(|advice| (self.shown(), advice))
            .or_else(latest)?;
        let mut table = table(thinking, moves);
        let game = record.position(moves);
        let rows = thinking
            .depths
            .iter()
            .take(1)
            .flat_map(|depth| &depth.moves)
            .take(MAX_ROWS);
        table["lines"] = rows
            .map(|row| packer.board(&Diagram::of_line(&game, &row.line).scene()))
            .collect();
        if self.advice.is_none() {
            table["key"] = tree::key(record, moves + 1).into();
        }
        Some(table)
    }
}

/// The few words on a move that stand by the board.
fn why(summary: &Summary) -> String {
    match (summary.strategy, &summary.reason) {
        (Some(strategy), Some(reason)) => format!("{strategy} strategy: {reason}"),
        (Some(strategy), None) => format!("{strategy} strategy"),
        (None, _) => match summary.win_rate {
            Some(rate) => format!("expects to win {:.0} % of the time", 100.0 * rate),
            None => summary.brief(),
        },
    }
}

fn title(record: &Record) -> String {
    let title = record.game().title();
    match record.history().handicap() {
        stones @ 2.. if !record.is_problem() => format!("{title}, handicap {stones}"),
        _ => title,
    }
}

/// A result in words, with no full stop. The page's users need not know SGF's short form.
fn in_words(result: GameResult) -> String {
    let Some(winner) = result.winner() else {
        return "The game is drawn".to_owned();
    };
    let how = match result {
        GameResult::Counted(lead) if lead.abs() == 1.0 => "by 1 point".to_owned(),
        GameResult::Counted(_) => format!("by {} points", result.margin()),
        GameResult::Resignation { .. } => "by resignation".to_owned(),
        GameResult::Forfeit { .. } => "by forfeit".to_owned(),
        GameResult::Timeout { .. } => "on time".to_owned(),
    };
    format!("{} wins {how}", winner.title())
}

/// The result that a record states, if it is in one of SGF's usual forms.
fn read_result(text: &str) -> Option<GameResult> {
    let text = text.trim().to_uppercase();
    let (side, how) = text.split_once('+')?;
    let winner = *Color::ALL.iter().find(|color| color.letter() == side)?;
    Some(match how {
        "R" | "RESIGN" => GameResult::Resignation { winner },
        "T" | "TIME" => GameResult::Timeout { winner },
        "F" | "FORFEIT" => GameResult::Forfeit { winner },
        _ => {
            let margin: f64 = how
                .parse()
                .ok()
                .filter(|margin| (0.1..1e4).contains(margin))?;
            GameResult::Counted(f64::from(winner.sign()) * margin)
        }
    })
}

fn best_move(advice: &Thinking, game: &AnyGame) -> Option<AnyMove> {
    game.parse_move(advice.best()?.line.first()?).ok()
}

pub(super) fn thinking_so_far(thinking: &Thinking, moves: usize) -> Payload {
    PayloadBuilder::default().close(&table(thinking, moves))
}

/// The table of an engine's thinking about the position after so many moves.
fn table(thinking: &Thinking, moves: usize) -> Value {
    let mut about = thinking.summary.to_string();
    let mut headings = Vec::new();
    let mut rows = Vec::new();
    if let Some(depth) = thinking
        .depths
        .first()
        .filter(|depth| !depth.moves.is_empty())
    {
        let Columns {
            keys: [_, name],
            figures,
            line,
            ..
        } = thinking::columns(thinking, depth, MAX_ROWS);
        // The page is narrower than a terminal.
        let figures = figures.into_iter().take(3);
        let columns: Vec<_> = [name].into_iter().chain(figures).chain([line]).collect();
        let candidates = usize::from(!thinking.criteria.is_empty())..columns[0].1.len();
        rows = candidates
            .map(|row| {
                columns
                    .iter()
                    .map(|column| column.1[row].clone())
                    .collect::<Vec<_>>()
            })
            .collect();
        headings = columns.into_iter().map(|column| column.0).collect();
        about = thinking::heading(thinking, depth, MAX_ROWS);
    }
    json!({
        "heading": format!("Thinking about move {}", moves + 1),
        "about": about,
        "why": why(&thinking.summary),
        "table": {"headings": headings, "rows": rows},
        "rejected": {"headings": thinking::REJECTED, "rows": thinking::rejected_rows(thinking).collect::<Vec<_>>()},
        "remarks": thinking::remarks(thinking),
        "lines": [],
    })
}
