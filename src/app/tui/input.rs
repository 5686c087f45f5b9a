//! Keys and the mouse, in the terms that the views need.

use ratatui::crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Char(char),
    Control(char),
    /// An arrow key, as a step.
    Arrow(i16, i16),
    ShiftArrow(i16, i16),
    Key(KeyCode),
    /// A whole command, which is sent when its name is clicked.
    Word(&'static str),
    Click(Position),
    RightClick(Position),
    Drag(Position),
    Release,
    Hover(Position),
    Scroll(i16),
    Resize,
    Interrupt,
}

impl Input {
    pub const ENTER: Self = Self::Key(KeyCode::Enter);
    pub const ESCAPE: Self = Self::Key(KeyCode::Esc);

    pub fn from_event(event: Event) -> Option<Self> {
        Some(match event {
            // Windows also reports when a key is released.
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                let arrow = if key.modifiers.contains(KeyModifiers::SHIFT) {
                    Self::ShiftArrow
                } else {
                    Self::Arrow
                };
                // AltGr, which types ordinary characters, arrives as Control with Alt.
                let is_control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT)
                    == KeyModifiers::CONTROL;
                match key.code {
                    KeyCode::Char('c') if is_control => Self::Interrupt,
                    KeyCode::Char('j') if is_control => Self::ENTER,
                    KeyCode::Char(letter) if is_control => Self::Control(letter),
                    KeyCode::Char(letter) => Self::Char(letter),
                    KeyCode::Left => arrow(-1, 0),
                    KeyCode::Right => arrow(1, 0),
                    KeyCode::Up => arrow(0, -1),
                    KeyCode::Down => arrow(0, 1),
                    code => Self::Key(code),
                }
            }
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => Self::Click(at),
                    MouseEventKind::Down(_) => Self::RightClick(at),
                    MouseEventKind::Drag(_) => Self::Drag(at),
                    MouseEventKind::Up(_) => Self::Release,
                    MouseEventKind::Moved => Self::Hover(at),
                    MouseEventKind::ScrollUp | MouseEventKind::ScrollLeft => Self::Scroll(-1),
                    MouseEventKind::ScrollDown | MouseEventKind::ScrollRight => Self::Scroll(1),
                }
            }
            Event::Resize(..) => Self::Resize,
            _ => return None,
        })
    }
}
