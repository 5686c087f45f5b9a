//! The full-screen views, and the loop that runs any of them.

mod board;
mod edit;
mod input;
mod overview;
mod play;
mod race;
mod screen;
mod welcome;

use std::time::Duration;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

pub(crate) use edit::{Document, Editor};
pub(crate) use play::GameView;
pub(crate) use race::Race;
pub(crate) use screen::Screen;
pub(crate) use welcome::Welcome;

use input::Input;

const MIN_SIZE: (u16, u16) = (60, 16);

/// What a view wants after an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    /// The view has finished normally.
    Done,
    Quit,
    /// Ctrl-C.
    Interrupted,
}

/// A key or word, what it does, and the input that a click on it stands for.
pub(crate) struct Key {
    name: &'static str,
    action: &'static str,
    click: Option<Input>,
}

impl Key {
    fn new(name: &'static str, action: &'static str, click: impl Into<Option<Input>>) -> Self {
        Self {
            name,
            action,
            click: click.into(),
        }
    }
}

pub(crate) trait View {
    /// Every key, with a sentence on it, for `?`.
    const HELP: &'static [(&'static str, &'static str)];

    fn draw(&mut self, frame: &mut Frame, area: Rect);

    /// The keys that work now, most useful first, for the bottom line.
    fn keys(&self) -> Vec<Key>;

    fn handle(&mut self, input: Input) -> Result<Flow>;

    /// Does any timed work, such as animation, and returns how long to wait before the next call.
    /// `None` means to wait for input.
    fn advance(&mut self) -> Result<Option<Duration>> {
        Ok(None)
    }
}

impl Screen {
    /// Shows a view until it ends.
    pub fn run<V: View>(&mut self, view: &mut V) -> Result<Flow> {
        let mut shows_help = false;
        let mut buttons = Vec::new();
        loop {
            let mut wait = view.advance()?;
            let is_ascii = self.theme.ascii;
            self.terminal.draw(|frame| {
                buttons = draw(frame, view, shows_help);
                if is_ascii {
                    screen::make_ascii(frame.buffer_mut());
                }
            })?;
            // Handle all the waiting input before drawing again, so that a drag does not lag
            // behind.
            while wait.map_or(Ok(true), event::poll)? {
                let Some(input) = Input::from_event(event::read()?) else {
                    continue;
                };
                let pressed = |at| {
                    buttons
                        .iter()
                        .find(|(area, _): &&(Rect, Input)| area.contains(at))
                };
                let input = if let Input::Click(at) = input
                    && let Some(&(_, meant)) = pressed(at)
                {
                    meant
                } else {
                    input
                };
                wait = Some(Duration::ZERO);
                match input {
                    Input::Interrupt => return Ok(Flow::Interrupted),
                    Input::Resize => break,
                    Input::Hover(_) | Input::Release if shows_help => {}
                    _ if shows_help => shows_help = false,
                    Input::Char('?') => shows_help = true,
                    _ => match view.handle(input)? {
                        Flow::Continue => drop(view.advance()?),
                        flow => return Ok(flow),
                    },
                }
            }
        }
    }
}

/// Draws a view with its keys, and returns the rectangles of the keys that can be clicked.
fn draw<V: View>(frame: &mut Frame, view: &mut V, shows_help: bool) -> Vec<(Rect, Input)> {
    let area = frame.area();
    let (width, height) = MIN_SIZE;
    if area.width < width || area.height < height {
        let message = format!(
            "The window is too small: gomaze needs {width} by {height}. Enlarge it, or press Ctrl-C."
        );
        frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
        return Vec::new();
    }
    let [body, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    view.draw(frame, body);
    let buttons = draw_keys(frame, bar, view.keys());
    if shows_help {
        let indent = V::HELP
            .iter()
            .map(|(key, _)| key.chars().count())
            .max()
            .unwrap_or(0)
            + 2;
        let line = |(key, meaning): &(&str, &'static str)| {
            Line::from(vec![format!(" {key:indent$}").bold(), (*meaning).into()])
        };
        let popup = area.centered(
            Constraint::Max(78),
            Constraint::Max(V::HELP.len() as u16 + 2),
        );
        frame.render_widget(Clear, popup);
        let block = Block::bordered()
            .title(" Keys ")
            .title_bottom(" Any key closes this ");
        frame.render_widget(
            Paragraph::new(V::HELP.iter().map(line).collect::<Vec<_>>()).block(block),
            popup,
        );
    }
    buttons
}

fn draw_keys(frame: &mut Frame, bar: Rect, keys: Vec<Key>) -> Vec<(Rect, Input)> {
    let mut x = bar.x;
    let mut buttons = Vec::new();
    for Key {
        name,
        action,
        click,
    } in [Key::new("?", "keys", Input::Char('?'))]
        .into_iter()
        .chain(keys)
    {
        let gap = if action.is_empty() { "" } else { " " };
        let line = Line::from(vec![name.reversed(), gap.into(), action.into()]);
        let area = Rect::new(x, bar.y, line.width() as u16, 1);
        if area.right() <= bar.right() {
            frame.render_widget(line, area);
            buttons.extend(click.map(|input| (area, input)));
            x = area.right() + 2;
        }
    }
    buttons
}

/// Writes lines down an area, each in the style for its number.
fn draw_lines(
    frame: &mut Frame,
    area: Rect,
    lines: impl IntoIterator<Item = String>,
    style: impl Fn(usize) -> Style,
) {
    let styled = lines
        .into_iter()
        .enumerate()
        .map(|(index, line)| Line::styled(line, style(index)));
    frame.render_widget(Paragraph::new(styled.collect::<Vec<_>>()), area);
}

/// The row of an area that a click fell on.
fn row_at(area: Rect, at: Position) -> Option<usize> {
    area.contains(at).then(|| usize::from(at.y - area.y))
}
