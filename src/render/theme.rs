//! The glyph and colours of each thing on a board in a terminal.
//!
//! The board paints its own background and both colours of stone, so it looks the same on dark
//! and light terminals.

use anstyle::{Ansi256Color, AnsiColor, Style};

use super::{Cell, Mark};
use crate::board::Color;
use crate::game::Shape;
use crate::maze::End;

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Palette {
    None,
    Sixteen,
    Full,
}

/// A colour in the 256-colour palette, and the nearest one in the 16-colour palette.
#[derive(Clone, Copy)]
struct Paint(u8, AnsiColor);

const WOOD: Paint = Paint(137, AnsiColor::Yellow);
const FELT: Paint = Paint(35, AnsiColor::Green);
const LEGAL: Paint = Paint(226, AnsiColor::BrightYellow);
const GRID: Paint = Paint(236, AnsiColor::Black);
const BLACK: Paint = Paint(16, AnsiColor::Black);
const WHITE: Paint = Paint(231, AnsiColor::BrightWhite);
const EXPLORED: Paint = Paint(110, AnsiColor::Cyan);
const FRONTIER: Paint = Paint(221, AnsiColor::BrightYellow);
const PATH: Paint = Paint(160, AnsiColor::Red);
const START: Paint = Paint(28, AnsiColor::Green);
const GOAL: Paint = Paint(90, AnsiColor::Magenta);
const TERRAIN: Paint = Paint(18, AnsiColor::Blue);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub palette: Palette,
    /// Keep to ASCII, since ● is double width in some locales.
    pub ascii: bool,
}

impl Theme {
    pub const PLAIN: Self = Self {
        palette: Palette::None,
        ascii: true,
    };

    fn style(self, ink: Paint, ground: Paint) -> Style {
        let color = |Paint(full, basic)| match self.palette {
            Palette::None => None,
            Palette::Sixteen => Some(basic.into()),
            Palette::Full => Some(Ansi256Color(full).into()),
        };
        Style::new().fg_color(color(ink)).bg_color(color(ground))
    }

    /// The style of the bare board and its coordinates.
    pub(super) fn board(self, shape: Shape) -> Style {
        self.style(GRID, surface(shape))
    }

    /// The style of the brackets round the last move.
    pub(super) fn brackets(self, shape: Shape) -> Style {
        self.style(PATH, surface(shape))
    }

    /// Without colour, only letters tell Black from White.
    pub fn is_ascii(self) -> bool {
        self.ascii || self.palette == Palette::None
    }

    /// A cell as one or two characters.
    pub(super) fn glyph(self, cell: Cell, shape: Shape, is_star: bool) -> (String, Style) {
        let ground = if cell.explored.is_some() {
            EXPLORED
        } else {
            surface(shape)
        };
        let paint = |color: Color| [BLACK, WHITE][color.index()];
        let pick = |fancy: char, plain: char| if self.is_ascii() { plain } else { fancy };
        let (glyph, ink, ground) = match (cell.mark, cell.stone) {
            (Some(Mark::Number(number)), stone) => {
                let style = stone.map_or(self.style(PATH, ground), |color| {
                    self.style(paint(color.opponent()), paint(color))
                });
                return (number.to_string(), style);
            }
            (Some(Mark::End(End::Start)), _) => ('S', WHITE, START),
            (Some(Mark::End(End::Goal)), _) => ('G', WHITE, GOAL),
            // What a search did has its own characters, so that it survives being copied as text.
            (Some(Mark::Path), _) => (
                '*',
                WHITE,
                if cell.terrain.is_some() {
                    TERRAIN
                } else {
                    PATH
                },
            ),
            (Some(Mark::Owner(owner)), None) => {
                (pick('▪', ['b', 'w'][owner.index()]), paint(owner), ground)
            }
            (Some(Mark::Dead), Some(color)) => {
                (pick('×', ['x', 'o'][color.index()]), paint(color), ground)
            }
            (Some(Mark::Target), Some(color)) => {
                (pick('▲', ['#', '@'][color.index()]), paint(color), ground)
            }
            (Some(Mark::Frontier), _) => ('o', GRID, FRONTIER),
            (Some(Mark::Picked), Some(color)) => (pick('●', '#'), paint(color), PATH),
            (Some(Mark::Captured | Mark::Cross), None) => (pick('×', '*'), PATH, ground),
            (Some(Mark::Legal), None) => ('*', LEGAL, ground),
            (_, Some(color)) => {
                let letter = ['X', 'O'][color.index()];
                (
                    if shape == Shape::TicTacToe {
                        letter
                    } else {
                        pick('●', letter)
                    },
                    paint(color),
                    ground,
                )
            }
            _ if let Some(terrain) = cell.terrain => (terrain.mark, TERRAIN, ground),
            _ if cell.explored.is_some() => (':', GRID, ground),
            _ => (if is_star { '+' } else { pick('·', '.') }, GRID, ground),
        };
        (glyph.to_string(), self.style(ink, ground))
    }
}

fn surface(shape: Shape) -> Paint {
    if shape == Shape::Squares { FELT } else { WOOD }
}
