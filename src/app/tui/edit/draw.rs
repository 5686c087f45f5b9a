//! The editor's screen: the maze, with the figures of both searches beside it.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use super::{Editor, MAX_POINTS_TO_AUTO_SEARCH};
use crate::app::tui::board::Options;
use crate::app::tui::draw_lines;
use crate::maze::Maze;
use crate::render::{Explored, Scene, table};
use crate::search::Algorithm;
use crate::study::{Comparison, Run};

const SIDE_WIDTH: u16 = 30;

pub(super) struct Results {
    comparison: Comparison,
    explored: Vec<Explored>,
}

impl Results {
    pub fn of(maze: &Maze) -> Self {
        const APPLIES: &str = "greedy and A* apply to every maze";
        let comparison =
            Comparison::new(maze, &[Algorithm::Greedy.into(), Algorithm::AStar.into()])
                .expect(APPLIES);
        let explored = comparison
            .runs
            .iter()
            .map(|run| run.explore(maze, u32::MAX, false).expect(APPLIES))
            .collect();
        Self {
            comparison,
            explored,
        }
    }

    fn figures(&self) -> Vec<String> {
        let row = |name: &str, figure: &dyn Fn(&Run) -> String| {
            [name.to_owned()]
                .into_iter()
                .chain(self.comparison.runs.iter().map(figure))
                .collect()
        };
        let rows = [
            row("Cost", &|run| {
                run.solution.cost.map_or("no path".to_owned(), table::cost)
            }),
            row("Excess", &|run| table::excess(self.comparison.excess(run))),
            row("Iterations", &|run| table::count(run.solution.iterations)),
            row("Time", &|run| table::duration(run.timing.seconds)),
        ];
        table::layout(&["", ">greedy", ">A*"], rows)
    }
}

impl Editor {
    pub(super) fn draw_all(&mut self, frame: &mut Frame, area: Rect) {
        let [title, body, status] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        let heading = format!(
            "{}{}   {}",
            self.document.name(),
            if self.is_unsaved() { " (unsaved)" } else { "" },
            self.sketch.maze.size()
        );
        draw_lines(frame, title, [heading], |_| Style::new().bold());
        let message = match self.message.as_str() {
            _ if self.is_asking_to_save => "Save your changes before leaving?",
            "" => "Click or drag to draw, and drag S or G to move them.",
            message => message,
        };
        draw_lines(frame, status, [message.to_owned()], |_| Style::new().bold());

        let maze = &self.sketch.maze;
        if self.results.is_none() && maze.size().area() <= MAX_POINTS_TO_AUTO_SEARCH {
            self.results = Some(Results::of(maze));
        }
        let results = self.results.as_ref();
        let shown = results.and_then(|results| results.comparison.runs.get(self.shown));
        let scene = match shown.zip(results) {
            Some((run, results)) => {
                Scene::of_search(maze, &results.explored[self.shown], &run.solution)
            }
            None => Scene::of_maze(maze),
        };
        let room = Rect {
            width: body.width - SIDE_WIDTH - 2,
            ..body
        };
        let board = self.board.draw(
            frame,
            room,
            &scene,
            Options {
                may_zoom: false,
                shows_cursor: true,
            },
        );

        let brush = match self.brush.stone() {
            Some(color) => format!("{color} stones"),
            None => format!(
                "{} at cost {}",
                maze.legend().mark(self.brush),
                maze.legend().cost_f64(self.brush)
            ),
        };
        let facts = [
            String::new(),
            format!(
                "Shown   {} (Tab)",
                shown.map_or("no search", |run| run.variant.algorithm().title())
            ),
            format!("Brush   {brush} (x o t)"),
            format!(
                "Moves   {} (d)",
                if maze.is_diagonal() { "eight" } else { "four" }
            ),
            format!("Cursor  {}", maze.size().name(self.board.cursor)),
        ];
        let side = Rect {
            x: board.right() + 2,
            width: body.right() - board.right() - 2,
            ..body
        };
        let figures = results.map_or(vec!["Press r to search.".to_owned()], Results::figures);
        draw_lines(frame, side, figures.into_iter().chain(facts), |row| {
            if row == 0 {
                Style::new().bold()
            } else {
                Style::new()
            }
        });
    }
}
