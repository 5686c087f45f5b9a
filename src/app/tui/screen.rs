//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Stdout};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};

use crate::app::shutdown;
use crate::render::Theme;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub(crate) struct Screen {
    pub(super) terminal: Terminal<CrosstermBackend<Stdout>>,
    pub(super) theme: Theme,
}

impl Screen {
    pub fn open(theme: Theme) -> Result<Self> {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            // Holding the lock on stdout keeps the view from drawing again before the signal ends
            // it.
            shutdown::on_signal(|| {
                std::mem::forget(io::stdout().lock());
                restore();
            });
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore();
                report(panic);
            }));
        });
        // The theme has already taken NO_COLOR and --color into account.
        style::force_color_output(true);
        let screen = Self {
            terminal: Terminal::new(CrosstermBackend::new(io::stdout()))?,
            theme,
        };
        IS_TAKEN.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// Replaces the symbols that some locales draw double width, which would shift a whole line.
pub(super) fn make_ascii(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        let plain = match cell.symbol() {
            "─" | "–" | "−" => "-",
            "│" => "|",
            "┌" | "┐" | "└" | "┘" => "+",
            "×" => "x",
            "µ" => "u",
            "…" => "~",
            "≤" | "◂" | "←" => "<",
            "▸" | "→" => ">",
            "↑" => "^",
            "↓" => "v",
            _ => continue,
        };
        cell.set_symbol(plain);
    }
}
