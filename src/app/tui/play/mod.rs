//! A game at a full-screen board: its state, and what happens in it as time passes.

mod controls;
mod draw;
mod thinker;

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::Frame;
use ratatui::layout::Rect;

use super::board::BoardView;
use super::{Flow, Input, Key, View};
use crate::agent::Thinking;
use crate::app::files::SaveNotice;
use crate::app::play::Saver;
use crate::board::Point;
use crate::game::{Ownership, Stones};
use crate::record::GameResult;
use crate::render::Theme;
use crate::session::trainer::{Finding, Report};
use crate::session::wording::{training, words};
use crate::session::{CheckedMove, Command, Event, Seat, Session, Stage};
use thinker::{Purpose, Thinker};

/// The least time that a move stays on the screen when two engines play, in milliseconds, from slowest to fastest.
const PACES: [u64; 6] = [2000, 1000, 400, 150, 50, 0];
const REFRESH: Duration = Duration::from_millis(30);
const CLOCK_REFRESH: Duration = Duration::from_millis(100);
/// A long loaded record is charted a little at a time, so that keys stay quick.
const LEADS_PER_FRAME: usize = 40;

pub(crate) struct GameView {
    pub session: Session,
    saver: Saver,
    /// Notes that a file was copied, or that the game was saved under another name. They are
    /// printed again when the full screen closes.
    pub save_notices: Vec<SaveNotice>,
    /// What a loaded record says of its game.
    pub heading: Vec<String>,
    /// A text that covers the screen, and how many of its lines have scrolled off the top.
    page: Option<(Vec<String>, u16)>,
    /// The width of the screen when it was last drawn.
    width: u16,
    theme: Theme,
    board: BoardView,
    typed: String,
    /// The points clicked so far, for a move that takes several.
    picked: Vec<Point>,
    message: String,
    thinker: Option<Thinker>,
    /// The thread that runs the trainer's inquiry.
    inquiry: Option<JoinHandle<Finding>>,
    /// The thread that checks a move for the coach.
    move_check: Option<JoinHandle<CheckedMove>>,
    /// Thinking under way, or advice, and the number of moves that led to its position.
    live_thinking: Option<(usize, Thinking)>,
    /// The row of the thinking table whose line is on the board.
    row: Option<usize>,
    shows_ownership: bool,
    /// Whether the last key was `v`.
    was_v: bool,
    /// The last estimate of who owns each point, with the stones that it was made for.
    ownership: Option<(Stones, Ownership)>,
    is_paused: bool,
    pace: usize,
    last_move_at: Instant,
    /// Black's lead after each move: an estimate in Go, and the count on the board in other games.
    leads: Vec<f64>,
    /// Where the lists were drawn, with the number of the move or row on their first line.
    move_list: (Rect, usize),
    row_list: Rect,
}

/// A board with its cursor in the middle, or in the middle of the part that a problem is about.
fn new_board(session: &Session, theme: Theme) -> BoardView {
    let size = session.game().board_size();
    let middle = match session.record().implied_region() {
        Some(region) => Point::new(
            region.top_left.x.midpoint(region.bottom_right.x),
            region.top_left.y.midpoint(region.bottom_right.y),
        ),
        None => Point::new(size.width / 2, size.height / 2),
    };
    BoardView::new(size, middle, theme)
}

/// The result of a thread, once it has one.
fn take_if_finished<T>(thread: &mut Option<JoinHandle<T>>) -> Option<T> {
    let thread = thread.take_if(|thread| thread.is_finished())?;
    Some(
        thread
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
    )
}

impl GameView {
    pub fn new(mut session: Session, saver: Saver, theme: Theme) -> Self {
        session.tick(false);
        Self {
            board: new_board(&session, theme),
            session,
            saver,
            save_notices: Vec::new(),
            heading: Vec::new(),
            page: None,
            width: 0,
            theme,
            typed: String::new(),
            picked: Vec::new(),
            message: String::new(),
            thinker: None,
            inquiry: None,
            move_check: None,
            live_thinking: None,
            row: None,
            shows_ownership: false,
            was_v: false,
            ownership: None,
            is_paused: false,
            pace: 2,
            last_move_at: Instant::now(),
            leads: Vec::new(),
            move_list: (Rect::ZERO, 0),
            row_list: Rect::ZERO,
        }
    }

    fn moves_played(&self) -> usize {
        self.session.controller.moves_played()
    }

    fn moves_shown(&self) -> usize {
        self.session.controller.moves_shown()
    }

    fn is_browsing(&self) -> bool {
        self.session.controller.is_browsing()
    }

    fn is_training(&self) -> bool {
        self.session.controller.trainer().is_some()
    }

    fn is_over(&self) -> bool {
        matches!(self.session.controller.stage(), Stage::Over(_))
    }

    fn is_counting(&self) -> bool {
        matches!(self.session.controller.stage(), Stage::Counting(_))
    }

    /// Brings the clocks up to date, and says whether one is running. An engine's runs only while it thinks.
    fn tick(&mut self) -> bool {
        let is_running = match self.session.controller.stage() {
            Stage::ToMove(color, seat) if self.session.controller.clock(color).is_some() => {
                seat == Seat::Person
                    || self
                        .thinker
                        .as_ref()
                        .is_some_and(|thinker| thinker.purpose == Purpose::Move)
            }
            _ => false,
        };
        self.session.tick(is_running);
        is_running
    }

    /// Gives the controller a command, and shows what comes of it.
    fn send(&mut self, command: Command) {
        if let Err(refusal) = self.session.controller.apply(command) {
            self.message = words::refusal(&refusal, self.session.game());
        }
        self.catch_up();
    }

    fn catch_up(&mut self) {
        let events = self.session.controller.take_events();
        for event in &events {
            match event {
                &Event::Moved {
                    index,
                    is_forced: true,
                } => {
                    let side = self.session.record().entries()[index].color.title();
                    self.message = format!("{side} has no move, and passes.");
                }
                Event::Ended {
                    result: GameResult::Forfeit { .. },
                    comment,
                } => self.message.clone_from(comment),
                Event::LeftRecord(departure) => self.message = words::departure(departure),
                Event::LineChanged => self.leads.clear(),
                Event::ProblemSet => {
                    self.board = new_board(&self.session, self.theme);
                    self.leads.clear();
                }
                &Event::Reported(report) => self.show_report(report),
                Event::CursorMoved { .. } => {
                    self.row = None;
                    self.picked.clear();
                }
                _ => {}
            }
        }
        let keeps_the_record = |event: &Event| {
            matches!(
                event,
                Event::CursorMoved { .. } | Event::Reported(_) | Event::AnalystWanted
            )
        };
        let keeps_the_moves = |event: &Event| {
            keeps_the_record(event) || matches!(event, Event::CountChanged | Event::TrialKept)
        };
        if !events.iter().all(keeps_the_moves) {
            self.forget_thinking();
        }
        if !events.iter().all(keeps_the_record) {
            self.update_file();
        }
        if events.contains(&Event::AnalystWanted) {
            self.ask_analyst(self.moves_shown(), Purpose::Advice);
        }
    }

    /// A report that moves have led to is among the notes. Any other goes on the status line.
    fn show_report(&mut self, report: Report) {
        self.message = if self.session.controller.is_among_notes(report) {
            String::new()
        } else {
            training::report(report, self.session.game())
        };
        if let Some(mv) = report.hinted_move()
            && let Some(&point) = self.session.game().points_placed(mv).first()
        {
            self.board.cursor = point;
        }
    }

    /// Starts the work that the trainer is waiting for, or hands over its finding.
    fn tend_inquiry(&mut self) {
        if let Some(finding) = take_if_finished(&mut self.inquiry) {
            self.session.controller.conclude(finding);
        } else if self.inquiry.is_none() {
            let inquiry = self.session.controller.inquiry();
            self.inquiry = inquiry.map(|inquiry| std::thread::spawn(|| inquiry.run()));
        }
    }

    /// The same for the coach.
    fn tend_move_check(&mut self) {
        if let Some(checked) = take_if_finished(&mut self.move_check) {
            self.session.controller.hear_coach(checked);
        }
        if self.move_check.is_none() {
            self.move_check = self.session.move_check().map(std::thread::spawn);
        }
    }

    /// The thinking on show, and the number of moves that led to its position.
    fn thinking(&self) -> Option<(usize, &Thinking)> {
        let entries = self.session.record().entries();
        let behind = |index: usize| Some((index, entries[index].thinking.as_ref()?));
        let fresh = self
            .live_thinking
            .as_ref()
            .map(|(moves, thinking)| (*moves, thinking));
        if self.is_browsing() {
            let shown = self.moves_shown();
            fresh
                .filter(|&(moves, _)| moves + 1 == shown || moves == shown)
                .or_else(|| behind(shown.checked_sub(1)?))
        } else {
            fresh.or_else(|| (0..entries.len()).rev().find_map(behind))
        }
    }

    /// Drops the thinking and the picked points, which are out of date once the moves change.
    fn forget_thinking(&mut self) {
        if let Some(thinker) = &mut self.thinker {
            thinker.purpose = Purpose::Nothing;
            thinker.hurry();
        }
        if !self.is_browsing() {
            self.row = None;
        }
        self.picked.clear();
        self.leads.truncate(self.moves_played().saturating_sub(2));
        self.live_thinking = None;
        self.last_move_at = Instant::now();
    }

    fn update_file(&mut self) {
        match self.saver.follow(self.session.controller.record_to_save()) {
            Ok(None) => {}
            Ok(Some(save_notice)) => {
                self.message = format!("Note: {save_notice}.");
                self.save_notices.push(save_notice);
            }
            Err(why) => self.message = format!("{why:#}"),
        }
    }

    /// Works out the next few leads for the chart, and says whether more are left.
    fn extend_leads(&mut self) -> bool {
        let record = self.session.record();
        let missing = self.leads.len() + 1..=record.entries().len();
        self.leads
            .extend(missing.take(LEADS_PER_FRAME).map(|moves| {
                let game = record.position(moves);
                game.likely_lead()
                    .unwrap_or_else(|| game.lead_in_area().into())
            }));
        self.leads.len() < record.entries().len()
    }

    fn start_engine(&mut self) {
        if self.thinker.is_none() {
            self.thinker = self
                .session
                .lend_engine()
                .map(|job| Thinker::start(job, Purpose::Move));
        }
    }

    fn collect_answer(&mut self) {
        let Some(thinker) = self.thinker.take_if(|thinker| thinker.is_finished()) else {
            return;
        };
        let purpose = thinker.purpose;
        let (job, answer) = thinker.finish();
        self.session.seat(job);
        match (purpose, answer) {
            (Purpose::Nothing, _) => {}
            (Purpose::Move, answer) => self.session.apply(answer),
            (Purpose::Advice(moves), Ok(decision)) => {
                if let Some(mv) = decision.choice {
                    let game = self.session.record().position(moves);
                    self.board.cursor = game
                        .points_placed(mv)
                        .first()
                        .copied()
                        .unwrap_or(self.board.cursor);
                    self.message =
                        training::analysts_advice(&decision, self.session.record(), moves);
                }
                self.live_thinking = Some((moves, decision.thinking));
            }
            (Purpose::Explanation(moves), Ok(decision)) => {
                self.page = Some((self.explanation(moves, &decision.thinking), 0));
                self.live_thinking = Some((moves, decision.thinking));
            }
            (Purpose::Advice(_) | Purpose::Explanation(_), Err(why)) => {
                self.message = format!("No advice: {why}.")
            }
        }
    }
}

impl View for GameView {
    const HELP: &'static [(&'static str, &'static str)] = controls::HELP;

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.width = area.width;
        self.draw_all(frame, area);
    }

    fn keys(&self) -> Vec<Key> {
        self.current_keys()
    }

    fn handle(&mut self, input: Input) -> Result<Flow> {
        self.tick();
        Ok(self.respond(input))
    }

    fn advance(&mut self) -> Result<Option<Duration>> {
        self.tick();
        self.collect_answer();
        self.tend_inquiry();
        self.tend_move_check();
        self.catch_up();
        if self.inquiry.is_some() || self.move_check.is_some() {
            return Ok(Some(REFRESH));
        }
        let is_charting = !self.is_training() && self.extend_leads();
        let is_held =
            self.is_paused || (self.is_browsing() && self.session.controller.has_person());
        let is_due = matches!(
            self.session.controller.stage(),
            Stage::ToMove(_, Seat::Engine)
        );
        if is_due && !is_held && self.thinker.is_none() {
            let pace = Duration::from_millis(if self.session.controller.has_person() {
                0
            } else {
                PACES[self.pace]
            });
            match pace.checked_sub(self.last_move_at.elapsed()) {
                Some(wait) => return Ok(Some(wait)),
                None => self.start_engine(),
            }
        }
        let is_clock_running = self.tick();
        let Some(thinker) = &self.thinker else {
            let for_the_clock = is_clock_running.then_some(CLOCK_REFRESH);
            return Ok(is_charting.then_some(Duration::ZERO).or(for_the_clock));
        };
        match (thinker.purpose, thinker.take_progress()) {
            (Purpose::Move, Some(progress)) => {
                self.live_thinking = Some((self.moves_played(), progress))
            }
            (Purpose::Advice(moves) | Purpose::Explanation(moves), Some(progress)) => {
                self.live_thinking = Some((moves, progress))
            }
            _ => {}
        }
        Ok(Some(REFRESH))
    }
}
