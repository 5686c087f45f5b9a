//! Moves drawn as books draw them: the starting position, with each move as a numbered stone.
//!
//! Captured stones stay in a diagram, since they are often what it is about. So a move on a point
//! that has had a stone cannot be drawn, and goes in a note beneath, as "5 at 1".

use super::{Mark, Scene};
use crate::board::{Color, Grid, Point, Region};
use crate::game::{AnyGame, AnyMove, Game};

/// A terminal has room for a number of two digits on a point.
const MAX_LINE_MOVES: usize = 99;

#[derive(Clone)]
pub(crate) struct Diagram {
    start: AnyGame,
    /// The number and the colour of the first move on each point.
    numbers: Grid<Option<(usize, Color)>>,
    cross: Option<Point>,
    /// The part of the board that is drawn, if not all of it.
    region: Option<Region>,
    notes: Vec<String>,
}

impl Diagram {
    /// A diagram with no moves yet.
    pub fn new(start: &AnyGame) -> Self {
        Self {
            start: start.clone(),
            numbers: Grid::filled(start.board_size(), None),
            cross: None,
            region: None,
            notes: Vec::new(),
        }
    }

    /// Draws only this part of the board. A move that is added outside it goes in the notes.
    pub fn within(self, region: Option<Region>) -> Self {
        Self { region, ..self }
    }

    /// A line of named moves, numbered from 1. It ends before any move that is not legal.
    pub fn of_line(start: &AnyGame, line: &[String]) -> Self {
        let mut diagram = Self::new(start);
        let mut game = start.clone();
        for (number, name) in (1..=MAX_LINE_MOVES).zip(line) {
            let Ok(mv) = game.parse_move(name) else { break };
            diagram.add(number, &game, mv);
            game.play(mv);
        }
        diagram
    }

    /// Adds a move, which is made in the position `before`.
    pub fn add(&mut self, number: usize, before: &AnyGame, mv: AnyMove) {
        let stones = self.start.stones();
        let points = before.points_placed(mv);
        let is_free = |&&point: &&Point| {
            let is_drawn = self.region.is_none_or(|region| region.contains(point));
            is_drawn && !self.has_number(point) && stones[point].is_none()
        };
        let free: Vec<Point> = points.iter().filter(is_free).copied().collect();
        for &point in &free {
            self.numbers[point] = Some((number, before.to_play()));
        }
        if free.is_empty() {
            self.notes.push(match points[..] {
                [] => format!("{number} is a pass"),
                [point] if let Some((earlier, _)) = self.numbers[point] => {
                    format!("{number} at {earlier}")
                }
                _ => format!("{number} at {}", before.move_name(mv)),
            });
        }
    }

    /// Marks the move that was played in the game, in place of the first one, with a cross.
    pub fn with_cross(mut self, mv: AnyMove) -> Self {
        match self.start.points_placed(mv).first() {
            None => self.notes.push("× (the move played) is a pass".to_owned()),
            Some(&point) => match self.numbers[point] {
                Some((number, _)) => self.notes.push(format!("× (the move played) at {number}")),
                None => self.cross = Some(point),
            },
        }
        self
    }

    pub fn has_number(&self, point: Point) -> bool {
        self.numbers[point].is_some()
    }

    /// The smallest rectangle that holds the numbered moves.
    pub fn bounds(&self) -> Option<Region> {
        let numbered = self.numbers.iter().filter(|(_, number)| number.is_some());
        Region::round(numbered.map(|(point, _)| point))
    }

    pub fn scene(self) -> Scene<'static> {
        let mut scene = Scene::of_game(&self.start).layer(move |point, cell| {
            if let Some((number, color)) = self.numbers[point] {
                cell.stone = Some(color);
                cell.mark = Some(Mark::Number(number));
            }
        });
        scene.notes = self.notes;
        if let Some(region) = self.region {
            scene = scene.cropped(region);
        }
        scene.marked(self.cross, Mark::Cross)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::go::Go;
    use crate::game::othello::Othello;
    use crate::render::{Theme, text};
    use crate::util::random;

    fn line(names: &str) -> Vec<String> {
        names.split(' ').map(str::to_owned).collect()
    }

    #[test]
    fn captured_stones_stay_and_later_moves_there_go_in_the_notes() {
        let mut game = AnyGame::from(Go::new(4, 0.0).unwrap());
        game.set_position("-XO- XO-O -XO- ---- X").unwrap();
        let diagram = Diagram::of_line(&game, &line("C3 A1 pass B3 D1 C3"));
        let scene = diagram.with_cross(game.parse_move("D1").unwrap()).scene();
        let rows: Vec<String> = text::draw(&scene, Theme::PLAIN).lines().collect();
        assert_eq!(rows[1..].concat().replace(' ', ""), "4.XO.3XO1O2.XO.12..5");
        assert_eq!(
            scene.notes,
            [
                "3 is a pass",
                "4 at B3",
                "6 at 1",
                "× (the move played) at 5"
            ]
        );
    }

    #[test]
    fn every_move_is_on_the_board_in_its_own_colour_or_in_the_notes() {
        let mut rng = random::seeded(1);
        let games: [AnyGame; 2] = [Go::new(5, 0.0).unwrap().into(), Othello::default().into()];
        for start in games {
            let mut game = start.clone();
            let mut names = Vec::new();
            let mut colors = Vec::new();
            while names.len() < 50 && game.final_score().is_none() {
                let moves = game.moves();
                let mv = moves[random::below(&mut rng, moves.len())];
                names.push(game.move_name(mv));
                colors.push(game.to_play());
                game.play(mv);
            }
            let scene = Diagram::of_line(&start, &names).scene();
            for (number, color) in (1..).zip(colors) {
                let mut cells = scene.size.points().map(|point| scene.cell(point));
                let drawn = cells.find(|cell| cell.mark == Some(Mark::Number(number)));
                let is_noted = |note: &String| note.starts_with(&format!("{number} "));
                assert_eq!(drawn.is_none(), scene.notes.iter().any(is_noted));
                assert!(drawn.is_none_or(|cell| cell.stone == Some(color)));
            }
        }
    }
}
