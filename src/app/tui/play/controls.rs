//! What keys, clicks and typed commands do during a game.
//!
//! Nearly every letter names a column, so letters go to the prompt, and commands are words.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::thinker::{Purpose, Thinker};
use super::{GameView, PACES};
use crate::app::play::{Request, words};
use crate::app::tui::{Flow, Input, Key, row_at};
use crate::board::Point;
use crate::session::{Command, Refusal};

pub(super) const HELP: &[(&str, &str)] = &[
    ("click", "play there; or pick a listed move, or a table row"),
    ("", "Abalone: click up to three marbles, then a cell"),
    ("arrows, Enter", "move the cursor, and play there"),
    ("a move, Enter", "play it by name: D4, or c3d4 in Abalone"),
    ("pass undo hint", "type the word and Enter, or just its first letter"),
    ("resign quit", "the same"),
    ("save [FILE]", "write the game as SGF, now and after every move"),
    ("why [N], score", "the thinking behind a move; the count as it stands"),
    ("[ ] PgUp PgDn", "step back and forth through the game; Home and End jump"),
    ("Enter", "while looking back: play on from that move"),
    ("Tab, Shift-Tab", "show the line of the next or previous row of the table"),
    ("v", "Go: show or hide who is likely to own each point"),
    ("Esc", "back to the game; or make the engine move now"),
    ("Space . + -", "AI against AI: pause, one move, faster, slower"),
    ("click, Enter", "Go, after two passes: mark stones dead or alive, and accept"),
    ("resume, again", "play on after two passes; start a new game"),
    ("Ctrl-C", "leave at once"),
];

const LONGEST_INPUT: usize = 200;
const LOOKING_BACK: &str = "This is an earlier move: Enter plays on from here, Esc goes back.";

impl GameView {
    pub(super) fn current_keys(&self) -> Vec<Key> {
        let word = |word: &'static str| Key::new(word, "", Input::Word(word));
        let mut keys = vec![word("quit")];
        if self.viewing.is_some() {
            keys.extend([
                Key::new("Enter", "play on from here", Input::ENTER),
                Key::new("Esc", "back", Input::ESCAPE),
            ]);
        } else if self.is_counting() {
            keys.extend([Key::new("Enter", "accept", Input::ENTER), word("resume"), word("undo")]);
        } else if self.is_over() {
            keys.extend([word("again"), word("save")]);
        } else if self.session.controller.has_person() {
            keys.extend(self.thinker.iter().map(|_| Key::new("Esc", "move now", Input::ESCAPE)));
            keys.extend(self.session.game().ends_by_agreement().then(|| word("pass")));
            keys.extend(["undo", "hint", "resign", "save"].map(word));
        } else {
            keys.push(Key::new(
                "Space",
                if self.is_paused { "go on" } else { "pause" },
                Input::Char(' '),
            ));
            keys.extend(
                [(".", "step", '.'), ("+", "faster", '+'), ("-", "slower", '-')]
                    .map(|(name, action, key)| Key::new(name, action, Input::Char(key))),
            );
        }
        keys.extend([
            Key::new("[", "back", Input::Char('[')),
            Key::new("]", "on", Input::Char(']')),
        ]);
        keys.push(Key::new("Tab", "line", Input::Key(KeyCode::Tab)));
        keys.extend(
            self.session
                .game()
                .ends_by_agreement()
                .then(|| Key::new("v", "owners", Input::Char('v'))),
        );
        keys
    }

    pub(super) fn respond(&mut self, input: Input) -> Flow {
        if !matches!(input, Input::Hover(_) | Input::Release | Input::Drag(_)) {
            self.message.clear();
        }
        let is_typing = !self.typed.is_empty();
        match input {
            Input::Word(word) => return self.command(word),
            Input::ENTER if is_typing => {
                let line = std::mem::take(&mut self.typed);
                return self.command(&line);
            }
            Input::ESCAPE if is_typing => self.typed.clear(),
            Input::Key(KeyCode::Backspace) => drop(self.typed.pop()),
            Input::Char(letter) if is_typing || (letter.is_alphanumeric() && letter != 'v') => {
                self.typed.extend(
                    (self.typed.len() < LONGEST_INPUT && !letter.is_control()).then_some(letter),
                );
            }

            Input::ENTER if let Some(moves) = self.viewing => self.send(Command::Branch(moves)),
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
                self.view(self.moves_shown().saturating_sub(1))
            }
            Input::Char(']') | Input::Key(KeyCode::PageDown) | Input::Scroll(1) => {
                self.view(self.moves_shown() + 1)
            }
            Input::Key(KeyCode::Home) => self.view(0),
            Input::Key(KeyCode::End) => self.view(usize::MAX),
            Input::Key(KeyCode::Tab) => self.choose_row(Some(self.row.map_or(0, |row| row + 1))),
            Input::Key(KeyCode::BackTab) => {
                self.choose_row(self.row.and_then(|row| row.checked_sub(1)))
            }
            Input::Char('v') if self.session.game().ends_by_agreement() => {
                self.shows_ownership ^= true;
                self.message = if self.shows_ownership {
                    "Marking each point that a side gets in most playouts, if any."
                } else {
                    ""
                }
                .to_owned();
            }

            Input::Char('.') if !self.session.controller.has_person() => {
                self.is_paused = true;
                self.start_engine();
            }
            Input::Char('+' | '=') => self.set_pace((self.pace + 1).min(PACES.len() - 1)),
            Input::Char('-') => self.set_pace(self.pace.saturating_sub(1)),
            _ => {}
        }
        Flow::Stay
    }

    fn set_pace(&mut self, pace: usize) {
        self.pace = pace;
        self.message = format!("Each move stays for at least {} ms.", PACES[pace]);
    }

    fn command(&mut self, line: &str) -> Flow {
        let whole_words = ["pass", "undo", "hint", "resign", "save", "quit", "again"];
        let is_short_for = |word: &&str| line.trim().eq_ignore_ascii_case(&word[..1]);
        let line = whole_words.into_iter().find(is_short_for).unwrap_or(line);
        if line.trim().eq_ignore_ascii_case("again") {
            self.message = "This game has not ended; resign first.".to_owned();
            return if self.is_over() { Flow::Done } else { Flow::Stay };
        }
        match Request::parse(line, &self.session.controller) {
            Err(why) => self.message = format!("{why}."),
            Ok(Request::Quit) => return Flow::Quit,
            Ok(Request::Game(command @ (Command::PlayNamed(_) | Command::ToggleDead(_)))) => {
                self.act_on_the_board(command)
            }
            Ok(Request::Game(command)) => self.send(command),
            Ok(Request::Nothing) => {}
            Ok(Request::Hint) => self.ask_advice(self.moves_shown()),
            Ok(Request::Why(index)) => self.explain(index),
            Ok(Request::Score) => self.message = words::standing(self.session.game()),
            Ok(Request::Save(path)) => {
                self.message = self.saver.save_and_say(self.session.record(), path.as_deref())
            }
            Ok(Request::Help) => self.message = "Press ? for the keys.".to_owned(),
        }
        Flow::Stay
    }

    fn click(&mut self, at: Position) {
        if let Some(point) = self.board.point_at(at) {
            self.board.cursor = point;
            self.pick(point);
        } else if let Some(line) = row_at(self.move_list.0, at) {
            self.view(self.move_list.1 + line);
        } else if let Some(row) = row_at(self.row_list, at) {
            self.choose_row(Some(row).filter(|&row| self.row != Some(row)));
        }
    }

    /// Marks a stone while counting, and otherwise makes a move, or the next part of one.
    fn pick(&mut self, point: Point) {
        if self.row.take().is_some() {
            return;
        }
        if self.is_counting() {
            return self.act_on_the_board(Command::ToggleDead(vec![point]));
        } else if self.is_over() && self.viewing.is_none() {
            return self.message = words::refusal(&Refusal::Over, self.session.game());
        }
        self.picked.push(point);
        let Some(mv) = self.session.game().move_from_clicks(&mut self.picked).transpose() else {
            return;
        };
        self.picked.clear();
        match mv {
            Ok(mv) => self.act_on_the_board(Command::Play(mv)),
            Err(_) if self.viewing.is_some() => self.message = LOOKING_BACK.to_owned(),
            Err(why) => self.message = format!("{why}."),
        }
    }

    /// Sends a command that means something only on the board as it is now.
    fn act_on_the_board(&mut self, command: Command) {
        match self.viewing {
            Some(_) => self.message = LOOKING_BACK.to_owned(),
            None => self.send(command),
        }
    }

    fn back_out(&mut self) {
        if self.row.take().is_none()
            && self.viewing.take().is_none()
            && std::mem::take(&mut self.picked).is_empty()
            && let Some(thinker) = &self.thinker
        {
            thinker.hurry();
        }
    }

    pub fn view(&mut self, moves: usize) {
        (self.viewing, self.row) = (Some(moves).filter(|&moves| moves < self.moves_played()), None);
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
        self.view(index + 1);
        if self.session.record().entries()[index].thinking.is_none() {
            self.ask_advice(index);
        }
    }

    fn ask_advice(&mut self, moves: usize) {
        match self.session.adviser(moves) {
            _ if self.thinker.is_some() => {
                self.message = "An engine is thinking already; Esc cuts it short.".to_owned()
            }
            Ok(job) => self.thinker = Some(Thinker::start(job, Purpose::Advice(moves))),
            Err(why) => self.message = format!("{why:#}."),
        }
    }
}
