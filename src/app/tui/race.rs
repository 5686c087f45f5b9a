//! `solve --animate`: searches side by side, a step at a time.

use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::board::{BoardView, Options};
use super::{Flow, Input, Key, View, draw_lines, overview};
use crate::maze::Maze;
use crate::render::{Palette, Theme, table};
use crate::study::Replay;
use crate::util::round_to;

const FRAME_TIME: Duration = Duration::from_millis(33);
/// At the starting speed, the longest search takes about this many seconds.
const RUNNING_TIME: f64 = 10.0;
const MIN_PANEL_WIDTH: u16 = 30;

pub(crate) struct Race<'a> {
    maze: &'a Maze,
    replays: Vec<Replay<'a>>,
    boards: Vec<BoardView>,
    step: f64,
    steps_per_second: f64,
    /// The time at which `step` was last updated, or `None` while the race is paused.
    running_since: Option<Instant>,
    /// Whether a maze that does not fit is shrunk, or shown in part.
    is_shrunk: bool,
    may_shrink: bool,
    /// Whether the view scrolls to follow the search. This stops when the user moves the cursor.
    is_following: bool,
}

impl<'a> Race<'a> {
    pub fn new(maze: &'a Maze, replays: Vec<Replay<'a>>, theme: Theme) -> Self {
        let boards = vec![BoardView::new(maze.size(), maze.start(), theme); replays.len()];
        let may_shrink = theme.palette == Palette::Full && !theme.ascii;
        let mut race = Self {
            is_shrunk: may_shrink,
            may_shrink,
            is_following: true,
            maze,
            replays,
            boards,
            step: 0.0,
            steps_per_second: 0.0,
            running_since: Some(Instant::now()),
        };
        race.steps_per_second = (race.last_step() / RUNNING_TIME).max(4.0).round();
        race
    }

    fn last_step(&self) -> f64 {
        self.replays
            .iter()
            .map(Replay::steps)
            .max()
            .unwrap_or(0)
            .into()
    }

    fn pause_at(&mut self, step: f64) {
        self.step = step.floor().clamp(0.0, self.last_step());
        self.running_since = None;
    }

    fn draw_panel(&mut self, frame: &mut Frame, area: Rect, index: usize, min_width: u16) {
        let replay = &mut self.replays[index];
        let board = &mut self.boards[index];
        replay.seek(self.step as u32);
        let progress = match replay.solution.cost {
            _ if !replay.is_done() => format!("frontier {}", replay.now.frontier_size),
            Some(cost) => format!("cost {}", table::cost(cost)),
            None if replay.solution.gave_up => "gave up".to_owned(),
            None => "no path".to_owned(),
        };
        let name = &replay.variant;
        let explored = table::count(replay.now.iterations().into());
        let [heading, body, _] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        draw_lines(
            frame,
            heading,
            [format!("{name}: explored {explored}, {progress}")],
            |_| Style::new().bold(),
        );

        let scene = replay.scene();
        if !BoardView::fits(&scene, body) {
            if self.is_shrunk {
                let taken = overview::draw(
                    frame,
                    Rect {
                        width: min_width,
                        ..body
                    },
                    &scene,
                );
                let below = Rect {
                    y: taken.bottom(),
                    height: 1,
                    ..area
                };
                return draw_lines(
                    frame,
                    below,
                    ["Shrunk to fit; z zooms in.".to_owned()],
                    |_| Style::new(),
                );
            } else if let Some(latest) = replay.now.latest.filter(|_| self.is_following) {
                board.follow(latest);
            }
        }
        let taken = board.draw(
            frame,
            body,
            &scene,
            Options {
                may_zoom: false,
                shows_cursor: true,
            },
        );
        let point = board.cursor;
        let figure = |cost: f64| table::cost(if cost < 0.1 { cost } else { round_to(cost, 2) });
        let h = replay.variant.h(self.maze, point);
        let figures = match replay.now.g(point) {
            _ if !self.maze.is_open(point) => "a stone".to_owned(),
            // On a walk, h depends on what has been collected, which the board does not keep.
            g if self.maze.task().is_walk() => {
                g.map_or("not reached".to_owned(), |g| format!("g {}", figure(g)))
            }
            Some(g) => {
                format!(
                    "g {}  h {}  f {}",
                    figure(g),
                    figure(h),
                    figure(replay.variant.f(g, h))
                )
            }
            None => format!("not reached, h {}", figure(h)),
        };
        draw_lines(
            frame,
            Rect {
                y: taken.bottom(),
                height: 1,
                ..area
            },
            [format!("{}: {figures}", self.maze.size().name(point))],
            |_| Style::new(),
        );
    }
}

impl View for Race<'_> {
    const HELP: &'static [(&'static str, &'static str)] = &[
        ("Space", "pause, or go on"),
        (", .", "one step back or forward; the mouse wheel too"),
        ("Home End", "go to the start or the finish"),
        ("+ -", "faster or slower"),
        (
            "arrows, mouse",
            "show a point's g, h and f; Shift moves ten points",
        ),
        (
            "z",
            "on a large maze: the whole of it, or a part that follows the search",
        ),
        ("Tab", "show the next search, if they do not all fit"),
        ("q, Esc", "leave, and print the report"),
        (
            "",
            "Blue is explored, yellow (o) the frontier, red (*) the path.",
        ),
    ];

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [body, status] = Layout::vertical([Fill(1), Length(1)]).areas(area);
        let count = self
            .replays
            .len()
            .min((body.width / MIN_PANEL_WIDTH).into());
        // The first panel gets the spare columns, so that two 19×19 boards fit in 80 with one set of labels.
        let each = (body.width - 2) / count as u16;
        let widths = (0..count).map(|index| {
            if index == 0 {
                Fill(1)
            } else {
                Length(each - 1)
            }
        });
        for (index, &panel) in Layout::horizontal(widths)
            .spacing(1)
            .split(body)
            .iter()
            .enumerate()
        {
            self.draw_panel(frame, panel, index, each - 1);
        }
        let state = match self.running_since {
            Some(_) => format!("{} steps a second", self.steps_per_second),
            None if self.step >= self.last_step() => "finished".to_owned(),
            None => "paused".to_owned(),
        };
        draw_lines(
            frame,
            status,
            [format!(
                "Step {} of {}, {state}.",
                self.step as u32,
                self.last_step()
            )],
            |_| Style::new(),
        );
    }

    fn keys(&self) -> Vec<Key> {
        let keys = [
            ("q", "quit", 'q'),
            (
                "Space",
                if self.running_since.is_some() {
                    "pause"
                } else {
                    "go"
                },
                ' ',
            ),
            (",", "back", ','),
            (".", "step", '.'),
            ("+", "faster", '+'),
            ("-", "slower", '-'),
        ];
        keys.into_iter()
            .map(|(name, action, key)| Key::new(name, action, Input::Char(key)))
            .chain([Key::new("←↑↓→", "point", None)])
            .collect()
    }

    fn handle(&mut self, input: Input) -> Result<Flow> {
        if matches!(input, Input::Arrow(..) | Input::ShiftArrow(..)) {
            self.is_shrunk = false;
            self.is_following = false;
        }
        match input {
            Input::Char('z') => {
                self.is_shrunk = self.may_shrink && !self.is_shrunk;
                self.is_following = true;
            }
            Input::Char('q') | Input::ESCAPE => return Ok(Flow::Quit),
            Input::Char(' ') if self.running_since.is_some() => self.pause_at(self.step),
            Input::Char(' ') => {
                self.step %= self.last_step();
                self.running_since = Some(Instant::now());
            }
            Input::Char(',' | '[') | Input::Scroll(-1) => self.pause_at(self.step - 1.0),
            Input::Char('.' | ']') | Input::Scroll(1) => self.pause_at(self.step + 1.0),
            Input::Key(KeyCode::Home) => self.pause_at(0.0),
            Input::Key(KeyCode::End) => self.pause_at(f64::MAX),
            Input::Char('+' | '=') => {
                self.steps_per_second = (self.steps_per_second * 2.0).min(1e8)
            }
            Input::Char('-') => self.steps_per_second = (self.steps_per_second / 2.0).ceil(),
            Input::Key(KeyCode::Tab) => self.replays.rotate_left(1),
            Input::Arrow(dx, dy) => self
                .boards
                .iter_mut()
                .for_each(|board| board.move_cursor(dx, dy)),
            Input::ShiftArrow(dx, dy) => self
                .boards
                .iter_mut()
                .for_each(|board| board.move_cursor(10 * dx, 10 * dy)),
            Input::Hover(at) | Input::Click(at) => {
                if let Some(point) = self.boards.iter().find_map(|board| board.point_at(at)) {
                    self.boards
                        .iter_mut()
                        .for_each(|board| board.cursor = point);
                }
            }
            _ => {}
        }
        Ok(Flow::Continue)
    }

    fn advance(&mut self) -> Result<Option<Duration>> {
        if let Some(since) = &mut self.running_since {
            self.step += std::mem::replace(since, Instant::now())
                .elapsed()
                .as_secs_f64()
                * self.steps_per_second;
            if self.step >= self.last_step() {
                self.pause_at(self.step);
            }
        }
        Ok(self.running_since.map(|_| FRAME_TIME))
    }
}
