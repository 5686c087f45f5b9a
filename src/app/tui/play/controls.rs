//! What keys, clicks and typed commands do during a game.
//!
//! Nearly every letter names a column, so letters go to the prompt, and commands are words.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::thinker::{Purpose, Thinker};
use super::{GameView, PACES};
use crate::app::play::Request;
use crate::app::tui::{Flow, Input, Key, row_at};
use crate::board::Point;
use crate::render::notes;
use crate::session::wording::{coaching, lessons, training, words};
use crate::session::{Command, Refusal, Step};

pub(super) const HELP: &[(&str, &str)] = &[
    ("click", "play there; or pick a listed move, or a table row"),
    ("", "Abalone: click up to three marbles, then a cell"),
    ("arrows, Enter", "move the cursor, and play there"),
    ("a move, Enter", "play it by name: D4, or c3d4 in Abalone"),
    (
        "pass undo hint",
        "type the word and Enter, or just its first letter",
    ),
    ("resign quit", "these too need only their first letter"),
    (
        "save [FILE]",
        "write the game as SGF, now and after every move",
    ),
    (
        "why [N], score",
        "the thinking behind a move; the count as it stands",
    ),
    (
        "[ ] PgUp PgDn",
        "step back and forth through the game; Home and End jump",
    ),
    (
        "}, var N",
        "go over to the next variation, or into one by its number",
    ),
    (
        "info, help rules",
        "the record's players and comments; the rules of the game",
    ),
    (
        "Enter",
        "looking back: play on from there; reading: the next move",
    ),
    (
        "Tab, Shift-Tab",
        "show the line of the next or previous row of the table",
    ),
    ("v", "Go: show or hide who is likely to own each point"),
    ("Esc", "back to the game; or make the engine move now"),
    (
        "Space . + -",
        "AI against AI: pause, one move, faster, slower",
    ),
    (
        "click, Enter",
        "after two passes: mark dead stones, and accept",
    ),
    (
        "resume, again",
        "play on after two passes; start a new game",
    ),
    (
        "retry answer next",
        "a problem: start again, give up, or go to the next",
    ),
    ("Ctrl-C", "leave at once"),
];

const MAX_INPUT_LENGTH: usize = 200;

impl GameView {
    pub(super) fn current_keys(&self) -> Vec<Key> {
        let word = |word: &'static str| Key::new(word, "", Input::Word(word));
        let mut keys = vec![word("quit")];
        if self.page.is_some() {
            return vec![
                Key::new("↑↓", "scroll", None),
                Key::new("Esc", "close", Input::ESCAPE),
            ];
        } else if self.session.controller.coach_warning().is_some() {
            keys.extend([
                word("undo"),
                Key::new("Enter", "play on", Input::ENTER),
                word("info"),
            ]);
        } else if self.is_training() {
            let is_collection = self.session.record().place_in_file().1 > 1;
            keys.extend(is_collection.then(|| word("next")));
            keys.extend(["retry", "undo", "hint", "answer", "pass", "info"].map(word));
        } else if self.session.record().is_problem() {
            keys.extend(["undo", "hint", "info"].map(word));
        } else if self.is_reading() {
            keys.extend([
                Key::new("Enter", "next", Input::ENTER),
                word("play on"),
                word("info"),
            ]);
        } else if self.is_browsing() {
            keys.extend([
                Key::new("Enter", "play on from here", Input::ENTER),
                Key::new("Esc", "back", Input::ESCAPE),
            ]);
        } else if self.is_counting() {
            keys.extend([
                Key::new("Enter", "accept", Input::ENTER),
                word("resume"),
                word("undo"),
            ]);
        } else if self.is_over() {
            keys.extend([word("again"), word("save")]);
        } else if self.session.controller.has_person() {
            keys.extend(
                self.thinker
                    .iter()
                    .map(|_| Key::new("Esc", "move now", Input::ESCAPE)),
            );
            keys.extend(
                self.session
                    .game()
                    .ends_by_agreement()
                    .then(|| word("pass")),
            );
            keys.extend(["undo", "hint", "resign", "save"].map(word));
        } else {
            keys.push(Key::new(
                "Space",
                if self.is_paused { "go on" } else { "pause" },
                Input::Char(' '),
            ));
            keys.extend(
                [
                    (".", "step", '.'),
                    ("+", "faster", '+'),
                    ("-", "slower", '-'),
                ]
                .map(|(name, action, key)| Key::new(name, action, Input::Char(key))),
            );
        }
        keys.extend([
            Key::new("[", "back", Input::Char('[')),
            Key::new("]", "on", Input::Char(']')),
        ]);
        let is_fork = |moves| self.session.record().variations(moves).len() > 1;
        if [self.moves_shown(), self.moves_shown().saturating_sub(1)]
            .into_iter()
            .any(is_fork)
        {
            keys.push(Key::new("}", "other line", Input::Char('}')));
        }
        keys.push(Key::new("Tab", "line", Input::Key(KeyCode::Tab)));
        keys.extend(
            self.session
                .game()
                .ends_by_agreement()
                .then(|| Key::new("v", "owners", Input::Char('v'))),
        );
        keys
    }

    /// Whether somebody is going through a record, with no engine to play on against.
    fn is_reading(&self) -> bool {
        self.is_browsing() && self.session.controller.is_reading()
    }

    pub(super) fn respond(&mut self, input: Input) -> Flow {
        if !matches!(input, Input::Hover(_) | Input::Release | Input::Drag(_)) {
            self.message.clear();
        }
        if let Some((_, scrolled)) = &mut self.page {
            match input {
                Input::Arrow(0, by) | Input::Scroll(by) => {
                    *scrolled = scrolled.saturating_add_signed(by)
                }
                Input::Hover(_) | Input::Release | Input::Drag(_) => {}
                _ => self.page = None,
            }
            return Flow::Continue;
        }
        let is_typing = !self.typed.is_empty();
        let was_v = std::mem::replace(&mut self.was_v, input == Input::Char('v'));
        match input {
            Input::Word(word) => return self.command(word),
            Input::ENTER if is_typing => {
                let line = std::mem::take(&mut self.typed);
                return self.command(&line);
            }
            Input::Char('v') if !is_typing => self.toggle_ownership(),
            // `v` acts at once, so `var` arrives without its first letter.
            Input::Char('a') if !is_typing && was_v => {
                self.toggle_ownership();
                self.typed = "va".to_owned();
            }
            Input::ESCAPE if is_typing => self.typed.clear(),
            Input::Key(KeyCode::Backspace) => drop(self.typed.pop()),
            Input::Char(letter) if is_typing || letter.is_alphanumeric() => {
                self.typed.extend(
                    (self.typed.len() < MAX_INPUT_LENGTH && !letter.is_control()).then_some(letter),
                );
            }

            Input::ENTER if self.session.controller.coach_warning().is_some() => {
                self.send(Command::PlayOn)
            }
            Input::ENTER | Input::Char(' ') if self.session.record().is_problem() => {
                self.pick(self.board.cursor)
            }
            Input::ENTER if self.is_reading() => self.step(Step::By(1)),
            Input::ENTER if self.is_browsing() => self.send(Command::PlayOn),
            Input::ENTER if self.is_counting() => self.send(Command::Accept),
            Input::Char(' ') if !self.session.controller.has_person() => self.is_paused ^= true,
            Input::ENTER | Input::Char(' ') => self.pick(self.board.cursor),
            Input::ESCAPE => self.back_out(),
            Input::Arrow(dx, dy) => self.board.move_cursor(dx, dy),
            Input::Click(at) => self.click(at),
            Input::Hover(at) => {
                self.board.cursor = self.board.point_at(at).unwrap_or(self.board.cursor)
            }

            Input::Char('[') | Input::Key(KeyCode::PageUp) | Input::Scroll(-1) => {
                self.step(Step::By(-1))
            }
            Input::Char(']') | Input::Key(KeyCode::PageDown) | Input::Scroll(1) => {
                self.step(Step::By(1))
            }
            Input::Char('}') => self.next_variation(),
            Input::Key(KeyCode::Home) => self.step(Step::To(0)),
            Input::Key(KeyCode::End) => self.step(Step::To(self.moves_played())),
            Input::Key(KeyCode::Tab) => self.choose_row(Some(self.row.map_or(0, |row| row + 1))),
            Input::Key(KeyCode::BackTab) => {
                self.choose_row(self.row.and_then(|row| row.checked_sub(1)))
            }

            Input::Char('.') if !self.session.controller.has_person() => {
                self.is_paused = true;
                self.start_engine();
            }
            Input::Char('+' | '=') => self.set_pace((self.pace + 1).min(PACES.len() - 1)),
            Input::Char('-') => self.set_pace(self.pace.saturating_sub(1)),
            _ => {}
        }
        Flow::Continue
    }

    fn toggle_ownership(&mut self) {
        self.shows_ownership ^= self.session.game().ends_by_agreement();
        if self.shows_ownership {
            self.message = "Marking each point that a side is likely to get, if any.".to_owned();
        }
    }

    fn set_pace(&mut self, pace: usize) {
        self.pace = pace;
        self.message = format!("Each move stays for at least {} ms.", PACES[pace]);
    }

    fn command(&mut self, line: &str) -> Flow {
        let whole_words = if self.is_training() {
            ["pass", "undo", "hint", "retry", "save", "quit", "answer"]
        } else {
            ["pass", "undo", "hint", "resign", "save", "quit", "again"]
        };
        let is_short_for = |word: &&str| line.trim().eq_ignore_ascii_case(&word[..1]);
        let line = whole_words.into_iter().find(is_short_for).unwrap_or(line);
        if line.trim().eq_ignore_ascii_case("again") {
            if self.is_training() {
                return self.command("retry");
            }
            self.message = "This game has not ended; resign first.".to_owned();
            return if self.is_over() {
                Flow::Done
            } else {
                Flow::Continue
            };
        }
        match Request::parse(line, &self.session.controller) {
            Err(why) => self.message = format!("{why}."),
            Ok(Request::Quit) => return Flow::Quit,
            Ok(Request::Variations) => {
                self.message = notes::variations(self.session.record(), self.moves_shown())
            }
            Ok(Request::Info) => {
                let record = self.session.record();
                let here = if self.is_training() {
                    training::notes(&self.session.controller)
                } else if let Some(warning) = self.session.controller.coach_warning() {
                    coaching::notes(&warning)
                } else {
                    notes::at(record, self.moves_shown())
                };
                self.page = Some(([notes::heading(record), here].concat(), 0));
            }
            Ok(Request::Rules) => self.page = Some((lessons::rules(self.session.game()), 0)),
            Ok(Request::Game(command)) => self.send(command),
            Ok(Request::Nothing) => {}
            Ok(Request::Hint) => self.ask_analyst(self.moves_shown(), Purpose::Advice),
            Ok(Request::Why(index)) => self.explain(index),
            Ok(Request::Score) => self.message = words::standing(self.session.game()),
            Ok(Request::Save(path)) => {
                self.message = self
                    .saver
                    .save_and_say(&mut self.session.controller, path.as_deref())
            }
            Ok(Request::Help) => {
                self.message = "Press ? for the keys, or type help rules.".to_owned()
            }
        }
        Flow::Continue
    }

    fn click(&mut self, at: Position) {
        if let Some(point) = self.board.point_at(at) {
            self.board.cursor = point;
            self.pick(point);
        } else if let Some(line) = row_at(self.move_list.0, at) {
            self.step(Step::To((self.move_list.1 + line).min(self.moves_played())));
        } else if let Some(row) = row_at(self.row_list, at) {
            self.choose_row(Some(row).filter(|&row| self.row != Some(row)));
        }
    }

    /// Marks a stone while counting, and otherwise makes a move, or the next part of one.
    fn pick(&mut self, point: Point) {
        if self.row.take().is_some() {
            return;
        }
        if self.is_counting() && !self.is_browsing() {
            return self.send(Command::ToggleDead(vec![point]));
        } else if self.is_over() && !self.is_browsing() {
            return self.message = words::refusal(&Refusal::Over, self.session.game());
        }
        self.picked.push(point);
        let game = self.session.record().position(self.moves_shown());
        let Some(mv) = game.move_from_clicks(&mut self.picked).transpose() else {
            return;
        };
        self.picked.clear();
        match mv {
            Ok(mv) => self.send(Command::Play(mv)),
            Err(why) => self.message = format!("{why}."),
        }
    }

    fn step(&mut self, step: Step) {
        self.send(Command::Step(step));
    }

    /// Swaps the move on show for the next one that the record has in its place.
    fn next_variation(&mut self) {
        let record = self.session.record();
        let shown = self.moves_shown();
        // At a fork, that is the move to come.
        let fork = if record.variations(shown).len() > 1 {
            shown
        } else {
            shown.saturating_sub(1)
        };
        let variations = record.variations(fork);
        let next = variations
            .iter()
            .position(|variation| variation.is_taken)
            .map_or(0, |taken| taken + 1);
        if variations.len() < 2 {
            return self.message = "The record has no other line here.".to_owned();
        }
        self.step(Step::To(fork));
        self.step(Step::Into(next % variations.len()));
    }

    /// Esc closes a row's line, returns to the last move, drops picked points or hurries the engine,
    /// whichever applies first.
    fn back_out(&mut self) {
        if self.row.take().is_some() {
            return;
        }
        // The last move of a problem is the end of its answer, which Esc must not give away.
        if self.moves_shown() < self.moves_played() && !self.is_training() {
            self.step(Step::To(self.moves_played()));
        } else if std::mem::take(&mut self.picked).is_empty()
            && let Some(thinker) = &self.thinker
        {
            thinker.hurry();
        }
    }

    fn choose_row(&mut self, row: Option<usize>) {
        let rows = self
            .thinking()
            .and_then(|(_, thinking)| thinking.depths.first())
            .map_or(0, |depth| depth.moves.len());
        self.row = row.filter(|&row| row < rows.min(self.row_list.height.into()));
    }

    fn explain(&mut self, index: Option<usize>) {
        let Some(index) = index else {
            return self.message = "There is no such move to explain.".to_owned();
        };
        self.step(Step::To(index + 1));
        match &self.session.record().entries()[index].thinking {
            Some(thinking) => self.page = Some((self.explanation(index, thinking), 0)),
            None => self.ask_analyst(index, Purpose::Explanation),
        }
    }

    pub(super) fn ask_analyst(&mut self, moves: usize, purpose: fn(usize) -> Purpose) {
        match self.session.adviser(moves) {
            _ if self.thinker.is_some() => {
                self.message = "An engine is thinking already; Esc cuts it short.".to_owned()
            }
            Ok(job) => self.thinker = Some(Thinker::start(job, purpose(moves))),
            Err(why) => self.message = format!("{why:#}."),
        }
    }
}
