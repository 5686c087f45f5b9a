//! A board on the screen: it is drawn as large as fits, scrolls to keep its cursor in view, and
//! finds the point that was clicked.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};

use crate::board::{Point, Size};
use crate::game::Shape;
use crate::render::text::{self, Viewport};
use crate::render::{Scene, Theme};

#[derive(Clone, Debug)]
pub(super) struct BoardView {
    pub cursor: Point,
    theme: Theme,
    size: Size,
    origin: Point,
    /// Where and how it was last drawn.
    drawn: Option<(Rect, Viewport)>,
}

impl BoardView {
    pub fn new(size: Size, cursor: Point, theme: Theme) -> Self {
        Self {
            cursor,
            theme,
            size,
            origin: Point::default(),
            drawn: None,
        }
    }

    pub fn move_cursor(&mut self, dx: i16, dy: i16) {
        let step = |at: u16, by: i16, side: u16| at.saturating_add_signed(by).min(side - 1);
        self.cursor = Point::new(
            step(self.cursor.x, dx, self.size.width),
            step(self.cursor.y, dy, self.size.height),
        );
    }

    /// Moves the cursor to a point. If the point is out of view, the view is centred on it.
    pub fn follow(&mut self, point: Point) {
        self.cursor = point;
        if let Some((_, Viewport { shown, .. })) = self.drawn
            && !shown.contains(point.offset(-(self.origin.x as i16), -(self.origin.y as i16)))
        {
            self.origin = Point::new(
                point.x.saturating_sub(shown.width / 2),
                point.y.saturating_sub(shown.height / 2),
            );
        }
    }

    /// Whether the whole of a scene can be shown in an area, with the row labels left out if
    /// necessary.
    pub fn fits(scene: &Scene, area: Rect) -> bool {
        let mut unlabelled = Viewport::whole(scene);
        unlabelled.margin = 0;
        unlabelled.width() <= area.width && unlabelled.height() <= area.height
    }

    /// Moves the cursor to the nearest real cell of its row. A hexagonal board does not fill its
    /// grid.
    fn keep_cursor_on_board(&mut self, shape: Shape) {
        let row = (0..self.size.width)
            .map(|x| Point::new(x, self.cursor.y))
            .filter(|&point| shape.has(point));
        self.cursor = row
            .min_by_key(|point| point.x.abs_diff(self.cursor.x))
            .unwrap_or(self.cursor);
    }

    pub fn point_at(&self, at: Position) -> Option<Point> {
        let (area, layout) = self.drawn.filter(|(area, _)| area.contains(at))?;
        layout.point_at((at.x - area.x, at.y - area.y))
    }

    /// The best way to show a scene in an area: large, small, without row labels, or in part.
    fn layout(&mut self, scene: &Scene, area: Rect, may_zoom: bool) -> Viewport {
        let whole = Viewport::whole(scene);
        let mut large = whole;
        let mut unlabelled = whole;
        let mut part = whole;
        large.zoom = if may_zoom { 2 } else { 1 };
        unlabelled.margin = 0;
        let fits =
            |layout: &Viewport| layout.width() <= area.width && layout.height() <= area.height;
        if let Some(layout) = [large, whole, unlabelled].into_iter().find(fits) {
            return layout;
        }
        let room = Size::new(
            area.width.saturating_sub(whole.margin) / 2,
            area.height.saturating_sub(1),
        );
        part.shown = Size::new(
            room.width.clamp(1, scene.size.width),
            room.height.clamp(1, scene.size.height),
        );
        let follow = |first: u16, cursor: u16, shown: u16, side: u16| {
            first
                .clamp((cursor + 1).saturating_sub(shown), cursor)
                .min(side - shown)
        };
        self.origin.x = follow(
            self.origin.x,
            self.cursor.x,
            part.shown.width,
            scene.size.width,
        );
        self.origin.y = follow(
            self.origin.y,
            self.cursor.y,
            part.shown.height,
            scene.size.height,
        );
        part.origin = self.origin;
        part
    }

    /// Draws a scene at the top left of an area, and returns the rectangle that it used.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        scene: &Scene,
        Options {
            may_zoom,
            shows_cursor,
        }: Options,
    ) -> Rect {
        self.keep_cursor_on_board(scene.shape);
        let layout = self.layout(scene, area, may_zoom);
        let taken = Rect::new(area.x, area.y, layout.width(), layout.height()).intersection(area);
        let cursor = layout.place(self.cursor);
        for (place, glyph, style) in text::draw_part(scene, layout, self.theme).cells() {
            let at = Position::new(area.x + place.0, area.y + place.1);
            let is_cursor = shows_cursor && place == cursor;
            if let Some(cell) = frame
                .buffer_mut()
                .cell_mut(at)
                .filter(|_| taken.contains(at))
            {
                cell.set_char(glyph).set_style(if is_cursor {
                    Self::highlight(convert(style))
                } else {
                    convert(style)
                });
            }
        }
        self.drawn = Some((taken, layout));
        taken
    }

    /// Reversing a coloured stone would show it in the other colour, so the cursor changes the
    /// background instead.
    fn highlight(style: Style) -> Style {
        match style.bg {
            Some(Color::Indexed(_)) => style.bg(Color::Indexed(33)),
            Some(_) => style.bg(Color::LightBlue),
            None => style.add_modifier(Modifier::REVERSED),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Options {
    pub may_zoom: bool,
    pub shows_cursor: bool,
}

fn convert(style: anstyle::Style) -> Style {
    use Color::*;
    const BASIC: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    let color = |color| match color {
        anstyle::Color::Ansi(basic) => BASIC[basic as usize],
        anstyle::Color::Ansi256(full) => Indexed(full.0),
        anstyle::Color::Rgb(exact) => Rgb(exact.0, exact.1, exact.2),
    };
    Style {
        fg: style.get_fg_color().map(color),
        bg: style.get_bg_color().map(color),
        ..Style::new()
    }
}
