//! The welcome screen: the game, who plays, and how well.

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;

use super::{Flow, Input, Key, View, draw_lines, row_at};
use crate::board::Color;
use crate::game::abalone::Layout;
use crate::game::go::{DEFAULT_SIZE, Go, Rules};
use crate::game::{GameKind, Setting, Setup};
use crate::session::wording::words;
use crate::session::{Player, Strength};

const HEADING: [&str; 3] = ["Welcome to gomaze", "", ""];
/// The column at which a value's left arrow stands.
const VALUE_COLUMN: u16 = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Game,
    Side(Color),
    Level(Color),
    Setting(Setting),
    Start,
    Read,
}

pub(crate) struct Welcome {
    pub kind: GameKind,
    pub setup: Setup,
    /// Whether a record or a position has already fixed the game, so that only the players are
    /// asked for.
    is_game_given: bool,
    pub has_record: bool,
    /// The person chose to read the record, not to play.
    is_reading: bool,
    is_human: [bool; 2],
    strengths: [Option<Strength>; 2],
    selected: usize,
    area: Rect,
}

/// The choice that is `by` places after `current`. The list wraps round at its ends.
fn cycle<T: Copy + PartialEq>(choices: impl IntoIterator<Item = T>, current: T, by: i16) -> T {
    let choices: Vec<T> = choices.into_iter().collect();
    let place = choices
        .iter()
        .position(|&choice| choice == current)
        .unwrap_or(0);
    choices[(place as i16 + by).rem_euclid(choices.len() as i16) as usize]
}

impl Welcome {
    pub fn new(
        kind: GameKind,
        setup: Setup,
        is_game_given: bool,
        strength: Option<Strength>,
    ) -> Self {
        Self {
            kind,
            setup,
            is_game_given,
            has_record: false,
            is_reading: false,
            is_human: [true, false],
            strengths: [strength; 2],
            selected: 0,
            area: Rect::ZERO,
        }
    }

    /// The chosen players, or `None` if the person chose to read the record.
    pub fn players(&self) -> Option<[Player; 2]> {
        let engine = |side: usize| self.kind.default_engines().opponent(self.strengths[side]);
        let player = |side: usize| {
            if self.is_human[side] {
                Player::human()
            } else {
                engine(side)
            }
        };
        (!self.is_reading).then(|| [0, 1].map(player))
    }

    fn fields(&self) -> Vec<Field> {
        let mut fields = if self.is_game_given {
            Vec::new()
        } else {
            vec![Field::Game]
        };
        for &color in Color::ALL {
            fields.push(Field::Side(color));
            fields.extend((!self.is_human[color.index()]).then_some(Field::Level(color)));
        }
        if !self.is_game_given {
            fields.extend(self.kind.settings().iter().copied().map(Field::Setting));
        }
        fields.push(Field::Start);
        fields.extend(self.has_record.then_some(Field::Read));
        fields
    }

    fn komi(&self) -> f64 {
        Go::start(&self.setup).map_or(0.0, |game| game.komi())
    }

    fn describe(&self, field: Field) -> String {
        let (label, value) = match field {
            Field::Game => ("Game", self.kind.to_string()),
            Field::Side(color) => (
                color.title(),
                if self.is_human[color.index()] {
                    "a person"
                } else {
                    "the AI"
                }
                .to_owned(),
            ),
            Field::Level(color) => {
                let strength = self.strengths[color.index()];
                let engine = self.kind.default_engines().opponent(strength);
                (
                    "  level",
                    format!(
                        "{}: {}",
                        strength.map_or("default".to_owned(), |level| level.to_string()),
                        engine
                    ),
                )
            }
            Field::Setting(Setting::Size) => (
                "Size",
                format!("{0}×{0}", self.setup.size.unwrap_or(DEFAULT_SIZE)),
            ),
            Field::Setting(Setting::Komi) => ("Komi", self.komi().to_string()),
            Field::Setting(Setting::Handicap) => (
                "Handicap",
                self.setup
                    .handicap
                    .map_or("none".to_owned(), |stones| stones.to_string()),
            ),
            Field::Setting(Setting::Rules) => {
                ("Rules", self.setup.rules.unwrap_or(Rules::Area).to_string())
            }
            Field::Read => return "  [ Read through the record ]".to_owned(),
            Field::Setting(Setting::Layout) => (
                "Layout",
                self.setup.layout.unwrap_or(Layout::Standard).to_string(),
            ),
            Field::Start => return "  [ Start ]".to_owned(),
        };
        format!("  {label:12}◂ {value} ▸")
    }

    fn change(&mut self, field: Field, by: i16) {
        let is_possible = |setup: &Setup, handicap| {
            Go::start(&Setup {
                handicap,
                ..setup.clone()
            })
            .is_ok()
        };
        match field {
            Field::Game => self.kind = cycle(GameKind::ALL.iter().copied(), self.kind, by),
            Field::Side(color) => self.is_human[color.index()] ^= true,
            Field::Level(color) => {
                let strength = &mut self.strengths[color.index()];
                *strength = cycle(
                    [None].into_iter().chain(Strength::all().map(Some)),
                    *strength,
                    by,
                );
            }
            Field::Setting(Setting::Size) => {
                self.setup.size = Some(cycle(2..=19, self.setup.size.unwrap_or(DEFAULT_SIZE), by));
                self.setup.handicap = self
                    .setup
                    .handicap
                    .filter(|&stones| is_possible(&self.setup, Some(stones)));
            }
            Field::Setting(Setting::Komi) => {
                self.setup.komi = Some((self.komi() + f64::from(by) / 2.0).clamp(-361.0, 361.0))
            }
            Field::Setting(Setting::Handicap) => {
                let choices = [None]
                    .into_iter()
                    .chain((2..=9).map(Some))
                    .filter(|&stones| is_possible(&self.setup, stones));
                self.setup.handicap = cycle(choices, self.setup.handicap, by);
            }
            Field::Setting(Setting::Layout) => {
                self.setup.layout = Some(cycle(
                    Layout::ALL.iter().copied(),
                    self.setup.layout.unwrap_or(Layout::Standard),
                    by,
                ))
            }
            Field::Setting(Setting::Rules) => {
                self.setup.rules = Some(cycle(
                    Rules::ALL.iter().copied(),
                    self.setup.rules.unwrap_or(Rules::Area),
                    by,
                ));
            }
            Field::Start | Field::Read => {}
        }
    }
}

impl View for Welcome {
    const HELP: &'static [(&'static str, &'static str)] = &[
        ("↑ ↓", "choose a line"),
        ("← →, click", "change it"),
        ("1", "AI against AI"),
        ("2", "you against the AI"),
        ("4", "read through a loaded record"),
        ("Enter", "start"),
        ("3, q, Esc", "quit"),
    ];

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.area = area.centered(Constraint::Max(66), Constraint::Max(17));
        self.selected = self.selected.min(self.fields().len() - 1);
        let lines = HEADING
            .map(str::to_owned)
            .into_iter()
            .chain(self.fields().into_iter().map(|field| self.describe(field)))
            .chain([String::new()])
            .chain(
                Color::ALL
                    .iter()
                    .filter(|color| !self.is_human[color.index()])
                    .map(|color| {
                        format!(
                            "  {}: {}.",
                            color.title(),
                            words::opponent(
                                self.kind.default_engines(),
                                self.strengths[color.index()]
                            )
                        )
                    }),
            );
        draw_lines(frame, self.area, lines, |row| match row {
            0 => Style::new().bold(),
            _ if row == HEADING.len() + self.selected => Style::new().reversed(),
            _ => Style::new(),
        });
    }

    fn keys(&self) -> Vec<Key> {
        vec![
            Key::new("Enter", "start", Input::ENTER),
            Key::new("←↑↓→", "change", None),
            Key::new("1", "AI against AI", Input::Char('1')),
            Key::new("2", "you against AI", Input::Char('2')),
            Key::new("3", "quit", Input::Char('3')),
        ]
    }

    fn handle(&mut self, input: Input) -> Result<Flow> {
        let fields = self.fields();
        self.selected = self.selected.min(fields.len() - 1);
        self.is_reading = self.has_record
            && (input == Input::Char('4')
                || (input == Input::ENTER && fields[self.selected] == Field::Read));
        match input {
            _ if self.is_reading => return Ok(Flow::Done),
            Input::ENTER => return Ok(Flow::Done),
            Input::Char('3' | 'q') | Input::ESCAPE => return Ok(Flow::Quit),
            Input::Char('1') => self.is_human = [false, false],
            Input::Char('2') => self.is_human = [true, false],
            Input::Arrow(0, by) => self.selected = cycle(0..fields.len(), self.selected, by),
            Input::Key(KeyCode::Tab) => self.selected = cycle(0..fields.len(), self.selected, 1),
            Input::Arrow(by, _) => self.change(fields[self.selected], by),
            Input::Char(' ') => self.change(fields[self.selected], 1),
            Input::Click(at) => {
                let row = row_at(self.area, at).and_then(|row| row.checked_sub(HEADING.len()));
                let Some(row) = row.filter(|&row| row < fields.len()) else {
                    return Ok(Flow::Continue);
                };
                self.is_reading = fields[row] == Field::Read;
                if fields[row] == Field::Start || self.is_reading {
                    return Ok(Flow::Done);
                }
                self.selected = row;
                self.change(
                    fields[row],
                    if at.x <= self.area.x + VALUE_COLUMN + 1 {
                        -1
                    } else {
                        1
                    },
                );
            }
            _ => {}
        }
        Ok(Flow::Continue)
    }
}
