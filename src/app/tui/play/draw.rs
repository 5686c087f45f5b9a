//! The screen of a game: the board, with the players, moves, thinking and chart beside it.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use super::GameView;
use crate::agent::Thinking;
use crate::app::tui::board::Options;
use crate::app::tui::draw_lines;
use crate::board::Color;
use crate::game::Game;
use crate::record::Entry;
use crate::render::Diagram;
use crate::render::notes;
use crate::render::{Mark, Scene, bars, table, thinking};
use crate::session::wording::{coaching, training, words};
use crate::session::{Seat, Stage};
use crate::util::one_line;

/// The least width of the column beside the board.
const SIDE_WIDTH: u16 = 36;
/// From this width the thinking table has all its columns.
const WIDE: u16 = 70;
const MAX_ROWS: usize = 10;

/// Draws a horizontal line with a title, and returns the area under it.
fn section(frame: &mut Frame, area: Rect, title: String) -> Rect {
    let block = Block::new()
        .borders(Borders::TOP)
        .border_style(Style::new().dim())
        .title(format!("{title} "))
        .title_style(Style::new().bold().not_dim());
    let inside = block.inner(area);
    frame.render_widget(block, area);
    inside
}

fn draw_prose(frame: &mut Frame, area: Rect, lines: &[String], scrolled: u16) {
    frame.render_widget(
        Paragraph::new(lines.join("\n"))
            .wrap(Wrap { trim: false })
            .scroll((scrolled, 0)),
        area,
    );
}

impl GameView {
    pub(super) fn draw_all(&mut self, frame: &mut Frame, area: Rect) {
        if let Some((lines, scrolled)) = &self.page {
            return draw_prose(frame, area, lines, *scrolled);
        }
        let [title, body, status] = Layout::vertical([Length(1), Fill(1), Length(1)]).areas(area);
        let result = self
            .session
            .record()
            .recorded_result()
            .map(|result| format!("result {}", one_line(result)));
        let has_engine = self.session.players.iter().any(|player| !player.is_human());
        let seed = has_engine.then(|| format!("seed {}", self.session.seed));
        let problem = self
            .is_training()
            .then(|| training::title(self.session.record()));
        let heading = format!(
            "{}   {}",
            self.session.game().title(),
            problem.or(result).or(seed).unwrap_or_default()
        );
        draw_lines(frame, title, [heading], |_| Style::new().bold());
        let scene = self.scene();
        draw_lines(frame, status, [self.status()], |_| Style::new().bold());

        let room = Rect {
            width: body.width - SIDE_WIDTH.min(body.width / 2) - 2,
            ..body
        };
        let options = Options {
            may_zoom: true,
            shows_cursor: self.session.controller.has_person()
                && (!self.is_browsing() || self.session.record().is_problem())
                && self.row.is_none()
                && !self.is_over(),
        };
        let board = self.board.draw(frame, room, &scene, options);

        let side = Rect {
            x: board.right() + 2,
            width: body.right() - board.right() - 2,
            ..body
        };
        let notes = [Vec::from_iter(scene.footnote()), self.notes()].concat();
        let chart_height = match body.height {
            _ if self.is_training() => 0,
            30.. => 8,
            18.. if notes.is_empty() => 4,
            _ => 0,
        };
        let shares = match (notes.is_empty(), self.thinking().is_some()) {
            (_, false) if self.is_training() => [1, 2, 0],
            _ if self.session.controller.coach_warning().is_some() => [1, 3, 0],
            (true, _) => [2, 0, 3],
            (false, false) => [1, 3, 0],
            (false, true) => [1, 2, 2],
        };
        let [moves, remarks, table] =
            shares.map(|share| if share > 0 { Fill(share) } else { Length(0) });
        let [players, moves, remarks, table, chart] =
            Layout::vertical([Length(3), moves, remarks, table, Length(chart_height)]).areas(side);
        self.draw_players(frame, players);
        self.draw_moves(frame, moves);
        let remarks = section(frame, remarks, "Notes (info shows all)".to_owned());
        draw_prose(frame, remarks, &notes, 0);
        self.draw_thinking(frame, table);
        self.draw_chart(frame, chart);
    }

    /// What the record says at the move on show. A problem's reply does not hide the comment before it.
    fn notes(&self) -> Vec<String> {
        if self.is_training() {
            return training::notes(&self.session.controller);
        } else if let Some(warning) = self.session.controller.coach_warning() {
            return coaching::notes(&warning);
        }
        let record = self.session.record();
        let shown = self.moves_shown();
        let before = match shown {
            0 if self.is_browsing() => self.heading.clone(),
            2.. if record.is_problem() && shown.is_multiple_of(2) => record
                .comments(shown - 1)
                .iter()
                .map(|text| one_line(text))
                .collect(),
            _ => Vec::new(),
        };
        [before, notes::at(record, shown)].concat()
    }

    fn status(&self) -> String {
        if !self.typed.is_empty() {
            return format!("> {}_", self.typed);
        } else if !self.message.is_empty() {
            return self.message.clone();
        } else if let Some(row) = self.row {
            return format!("The line of row {}, numbered. Esc goes back.", row + 1);
        } else if self.is_training() {
            return training::status(&self.session.controller);
        } else if self.session.controller.coach_warning().is_some() {
            return coaching::QUESTION.to_owned();
        } else if self.is_browsing() {
            let moves = self.moves_shown();
            let record = self.session.record();
            if record.is_problem() && record.variations(moves).is_empty() {
                return "Type undo to try another line.".to_owned();
            } else if record.is_problem() {
                let side = record.position(moves).to_play().title();
                return format!("{side} to play: click your answer, or press ] for the file's.");
            }
            return format!("After move {moves} of {}.", self.moves_played());
        }
        let game = self.session.game();
        let help = game.move_help();
        match self.session.controller.stage() {
            Stage::Counting(count) => {
                let result = words::proposed_count(count);
                format!("{result} Click to correct; Enter accepts.")
            }
            Stage::Over(result) => words::result(result, game),
            _ if self.thinker.is_some() || self.move_check.is_some() => "Thinking…".to_owned(),
            Stage::ToMove(color, Seat::Person) => {
                format!(
                    "{} to play: {}, or type a move such as {}.",
                    color.title(),
                    help.clicked,
                    help.sample
                )
            }
            _ if self.is_paused => "Paused.".to_owned(),
            Stage::ToMove(color, _) => format!("{} to play.", color.title()),
        }
    }

    fn scene(&mut self) -> Scene<'static> {
        let record = self.session.record();
        let moves = self.moves_shown();
        if let Some((start, thinking)) = self.thinking()
            && let Some(row) = self
                .row
                .and_then(|row| thinking.depths.first()?.moves.get(row))
        {
            return Diagram::of_line(&record.position(start), &row.line).scene();
        }
        if let Some(warning) = self.session.controller.coach_warning() {
            return coaching::scene(&warning);
        }
        if let Some(count) = self
            .session
            .controller
            .count()
            .filter(|_| !self.is_browsing())
        {
            return Scene::of_count(record.game(), &count);
        }
        let scene = self.session.controller.numbered_line().unwrap_or_else(|| {
            Scene::of_record(record, moves).with_markup(record, moves, self.theme.is_ascii())
        });
        let game = record.position(moves);
        if self.shows_ownership {
            let thinking = self.live_thinking.as_ref().filter(|(at, _)| *at == moves);
            if let Some(live) = thinking.and_then(|(_, thinking)| thinking.ownership.as_ref()) {
                return scene.with_ownership(live);
            }
            if self
                .ownership
                .as_ref()
                .is_none_or(|(stones, _)| *stones != game.stones())
            {
                self.ownership = game
                    .likely_owners()
                    .map(|ownership| (game.stones(), ownership));
            }
            if let Some((_, ownership)) = &self.ownership {
                return scene.with_ownership(ownership);
            }
        }
        if !self.session.controller.is_person(game.to_play()) {
            return scene;
        }
        let picked = self.picked.clone();
        scene.with_legal_moves(&game).layer(move |point, cell| {
            cell.mark = picked
                .contains(&point)
                .then_some(Mark::Picked)
                .or(cell.mark)
        })
    }

    fn draw_players(&self, frame: &mut Frame, area: Rect) {
        if let Some(trainer) = self.session.controller.trainer() {
            let tally = Vec::from_iter(training::tally(&trainer.tally));
            return draw_prose(frame, area, &tally, 0);
        }
        let game = self.session.record().position(self.moves_shown());
        let recorded_result = self.session.record().recorded_result_at(self.moves_shown());
        let has_ended = self.is_over() || (self.is_browsing() && recorded_result.is_some());
        let player = |color: Color| {
            let pointer = if game.to_play() == color && !has_ended {
                "▸"
            } else {
                " "
            };
            let seated = &self.session.players[color.index()];
            let named = notes::player(self.session.record(), color).filter(|_| seated.is_human());
            let clock = self
                .session
                .controller
                .clock(color)
                .map(|clock| format!("{:<9} ", clock.to_string()));
            format!(
                "{pointer} {}  {}{}",
                color.title(),
                clock.unwrap_or_default(),
                named.unwrap_or_else(|| seated.short_name())
            )
        };
        draw_lines(
            frame,
            area,
            [
                player(Color::Black),
                player(Color::White),
                format!("  {}", game.tally()),
            ],
            |_| Style::new(),
        );
    }

    fn draw_moves(&mut self, frame: &mut Frame, area: Rect) {
        let area = section(frame, area, "Moves".to_owned());
        let entries = self.session.record().entries();
        let shown = self.moves_shown();
        let height = usize::from(area.height);
        // A problem's later moves are its answer.
        let entries = if self.session.record().is_problem() {
            &entries[..shown]
        } else {
            entries
        };
        let first = (shown + height / 2)
            .min(entries.len())
            .saturating_sub(height);
        let line = |(index, entry): (usize, &Entry)| {
            let reasons = entry.summary().map(|summary| {
                if area.width >= WIDE {
                    summary.with_time()
                } else {
                    summary.brief()
                }
            });
            format!(
                "{:>3} {} {:<6} {}",
                index + 1,
                entry.color.letter(),
                entry.name,
                reasons.unwrap_or_default()
            )
        };
        let style = |row| {
            if self.is_browsing() && shown == first + row + 1 {
                Style::new().reversed()
            } else {
                Style::new()
            }
        };
        draw_lines(
            frame,
            area,
            entries
                .iter()
                .enumerate()
                .skip(first)
                .take(height)
                .map(line),
            style,
        );
        self.move_list = (area, first + 1);
    }

    /// The page that `why` shows: all the thinking behind the move with this index.
    pub(super) fn explanation(&self, index: usize, thinking: &Thinking) -> Vec<String> {
        let mut lines = vec![
            notes::caption(self.session.record(), index + 1),
            String::new(),
        ];
        if thinking.depths.is_empty() {
            lines.push(words::no_candidates(thinking).to_owned());
        }
        for depth in &thinking.depths {
            lines.push(thinking::heading(thinking, depth, MAX_ROWS));
            for table in thinking::tables(thinking, depth, MAX_ROWS, self.width.into()) {
                lines.extend(table);
                lines.push(String::new());
            }
        }
        if !thinking.rejected.is_empty() {
            lines.extend(thinking::rejected(thinking));
            lines.push(String::new());
        }
        lines.extend(thinking::remarks(thinking));
        lines
    }

    fn draw_thinking(&mut self, frame: &mut Frame, area: Rect) {
        self.row_list = Rect::ZERO;
        let Some((moves, thinking)) = self.thinking() else {
            let area = section(frame, area, "Thinking".to_owned());
            return draw_lines(frame, area, ["Nothing yet; try hint.".to_owned()], |_| {
                Style::new().dim()
            });
        };
        let Some(depth) = thinking.depths.first() else {
            let area = section(frame, area, format!("Move {}", moves + 1));
            let mut lines = vec![words::no_candidates(thinking).to_owned()];
            if !thinking.rejected.is_empty() {
                lines.extend(thinking::rejected(thinking));
            }
            return draw_prose(frame, area, &lines, 0);
        };
        let area = section(
            frame,
            area,
            format!("Move {}: {}", moves + 1, thinking::extent(thinking, depth)),
        );
        let width = usize::from(area.width);
        let height = usize::from(area.height);
        let above_rows = 1 + usize::from(area.width >= WIDE && !thinking.criteria.is_empty());
        let tables = |top: usize| match area.width {
            WIDE.. => thinking::tables(thinking, depth, top, width),
            _ => {
                let row = |row: &crate::agent::Candidate| {
                    vec![
                        row.line[0].clone(),
                        thinking::score(row),
                        row.line[1..].join(" "),
                    ]
                };
                vec![table::layout(
                    &[
                        "Move",
                        if thinking.summary.ahead.is_some() {
                            ">Ahead"
                        } else {
                            ">Score"
                        },
                        "Then",
                    ],
                    depth.moves.iter().take(top).map(row),
                )]
            }
        };
        let top = (height / tables(1).len())
            .saturating_sub(above_rows)
            .clamp(1, MAX_ROWS)
            .min(depth.moves.len());
        let style = |line: usize| match (line % (above_rows + top)).checked_sub(above_rows) {
            row @ Some(_) if row == self.row => Style::new().reversed(),
            None => Style::new().dim(),
            _ => Style::new(),
        };
        draw_lines(frame, area, tables(top).concat(), style);
        self.row_list = Rect {
            y: area.y + above_rows as u16,
            height: top as u16,
            ..area
        }
        .intersection(area);
    }

    /// Charts what an engine that judges whole positions thought, or else Black's lead.
    fn draw_chart(&self, frame: &mut Frame, area: Rect) {
        let record = self.session.record();
        let judged = |entry: &Entry| {
            let thinking = entry
                .thinking
                .as_ref()
                .filter(|thinking| thinking.summary.strategy.is_none())?;
            let row = thinking.best()?;
            Some((entry.color, row.worth, row.win_rate.is_some()))
        };
        let (charted_side, are_win_rates) = record
            .entries()
            .iter()
            .find_map(judged)
            .map(|(color, _, is_rate)| (color, is_rate))
            .unzip();
        let are_win_rates = are_win_rates == Some(true);
        let evaluations = record
            .entries()
            .iter()
            .filter_map(judged)
            .filter(|&(color, ..)| Some(color) == charted_side);
        let evaluations: Vec<f64> = evaluations
            .map(|(color, worth, _)| worth * f64::from(color.sign()))
            .collect();

        let (title, scores) = if evaluations.is_empty() && record.game().ends_by_agreement() {
            ("Black's lead, estimated", &self.leads)
        } else if evaluations.is_empty() {
            ("Black's lead on the board", &self.leads)
        } else {
            (
                if are_win_rates {
                    "Black's win rate"
                } else {
                    "Black's evaluation"
                },
                &evaluations,
            )
        };
        let area = section(frame, area, title.to_owned());
        let lines = bars::chart(
            scores,
            are_win_rates,
            area.width.into(),
            usize::from(area.height.saturating_sub(1) / 2),
            self.theme.is_ascii(),
        );
        // The last line numbers the scores, which need not be one for each move.
        draw_lines(frame, area, lines[..lines.len() - 1].to_vec(), |_| {
            Style::new()
        });
    }
}
