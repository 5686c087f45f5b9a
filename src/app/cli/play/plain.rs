//! A game line by line: for pipes, and for terminals that ask for it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::cli::console::{Console, bold};
use crate::app::play::{Request, Saver};
use crate::board::Color;
use crate::game::{AnyGame, Count, Game};
use crate::record::GameResult;
use crate::render::notes;
use crate::render::{Cell, Mark, Scene, table, text};
use crate::session::wording::{coaching, lessons, training, words};
use crate::session::{Command, Event, Player, Seat, Session, Stage};
use crate::util::one_line;

const ROWS_EXPLAINED: usize = 10;
/// The least time that a move stays on a terminal when two engines play.
const PACE: Duration = Duration::from_millis(400);
const HOW_TO_COUNT: &str =
    "Press Enter to accept, name a stone to mark it dead or alive, or type resume to play on.";

pub(super) struct LineByLine<'a> {
    session: &'a mut Session,
    saver: Saver,
    console: &'a Console,
    is_board_due: bool,
}

impl<'a> LineByLine<'a> {
    pub fn new(session: &'a mut Session, saver: Saver, console: &'a Console) -> Self {
        Self {
            session,
            saver,
            console,
            is_board_due: true,
        }
    }

    fn moves_shown(&self) -> usize {
        self.session.controller.moves_shown()
    }

    fn is_browsing(&self) -> bool {
        self.session.controller.is_browsing()
    }

    /// Lets two engines play to the end, printing only warnings.
    pub fn play_quietly(&mut self) -> Result<()> {
        while self.session.play_engine() {
            self.take_events()?;
        }
        Ok(())
    }

    /// `heading` is what a loaded record says of its game.
    pub fn play(&mut self, heading: Vec<String>) -> Result<()> {
        self.introduce(heading)?;
        let is_watched = !self.session.controller.has_person();
        loop {
            self.session.run_inquiry();
            if let Some(check) = self.session.move_check() {
                self.session.controller.hear_coach(check());
            }
            for event in self.take_events()? {
                self.tell(&event)?;
                self.is_board_due |= !matches!(
                    event,
                    Event::TrialKept | Event::Reported(_) | Event::AnalystWanted
                );
            }
            let is_warned = self.session.controller.coach_warning().is_some();
            match self.session.controller.stage() {
                Stage::Over(result) if !self.is_browsing() => return self.show_result(result),
                Stage::ToMove(_, Seat::Engine) if !self.is_browsing() && !is_warned => {
                    let began = Instant::now();
                    self.session.play_engine();
                    if is_watched && self.console.is_terminal {
                        std::thread::sleep(PACE.saturating_sub(began.elapsed()));
                    }
                }
                _ => {
                    if std::mem::take(&mut self.is_board_due) && !self.is_counting() {
                        self.show_board()?;
                    }
                    if self.ask()?.is_break() {
                        return self.console.lines(self.tally());
                    }
                }
            }
        }
    }

    fn is_counting(&self) -> bool {
        matches!(self.session.controller.stage(), Stage::Counting(_)) && !self.is_browsing()
    }

    fn introduce(&self, heading: Vec<String>) -> Result<()> {
        let Self {
            session, console, ..
        } = self;
        let [black, white] = session.players.each_ref().map(Player::short_name);
        let title = bold(session.game().title());
        let sample = session.game().move_help().sample;
        if session.controller.trainer().is_some() {
            console.line(format!("{title}."))?;
            console.prose(&format!(
                "Type your answer, such as {sample}. Or type hint, answer, retry or help."
            ))?;
            return self.introduce_problem();
        }
        if self.is_browsing() && session.players.iter().all(Player::is_human) {
            console.line(format!("{title}."))?;
        } else {
            console.line(format!(
                "{title}. Black: {black}. White: {white}. Seed {}.",
                session.seed
            ))?;
        }
        heading.iter().try_for_each(|line| console.prose(line))?;
        console.lines(session.controller.has_person().then(|| {
            if !self.is_browsing() {
                format!("Type a move such as {sample}, or help, or help rules.")
            } else if session.record().is_problem() {
                format!("Type your answer, such as {sample}; next shows the file's. Or type help.")
            } else {
                "Press Enter for the next move, or type back, end, a move or help.".to_owned()
            }
        }))
    }

    fn introduce_problem(&self) -> Result<()> {
        let title = training::title(self.session.record());
        self.console.line(format!("\n{}", bold(title)))
    }

    fn tally(&self) -> Option<String> {
        training::tally(&self.session.controller.trainer()?.tally)
    }

    /// Takes the new events from the controller, saves the game, and warns of any trouble.
    fn take_events(&mut self) -> Result<Vec<Event>> {
        let events = self.session.controller.take_events();
        for event in &events {
            if let Event::Ended {
                result: GameResult::Forfeit { .. },
                comment,
            } = event
            {
                self.console.warn(comment);
            }
        }
        if !events.is_empty()
            && let Some(save_notice) = self
                .saver
                .follow(self.session.controller.record_to_save())?
        {
            self.console.warn(save_notice);
        }
        Ok(events)
    }

    fn tell(&self, event: &Event) -> Result<()> {
        let controller = &self.session.controller;
        match (event, controller.stage()) {
            (&Event::Moved { index, .. }, stage) => {
                // A forced pass at the end of a record that is being read is still to come.
                if index < self.moves_shown() {
                    self.announce(index)?;
                }
                let is_watched = !controller.has_person() && !matches!(stage, Stage::Over(_));
                if is_watched {
                    self.show_board()
                } else {
                    Ok(())
                }
            }
            (&Event::CursorMoved { includes_reply }, _) if !self.is_counting() => {
                self.announce_position(includes_reply)
            }
            (Event::ProblemSet, _) => {
                self.console.lines(self.tally())?;
                self.introduce_problem()
            }
            // A report that moves have led to is shown under the board.
            (&Event::Reported(report), _) if !controller.is_among_notes(report) => self
                .console
                .prose(&training::report(report, controller.game())),
            (Event::AnalystWanted, _) => self.ask_analyst(),
            (Event::LeftRecord(departure), _) => self.console.line(words::departure(departure)),
            (Event::CountProposed | Event::CursorMoved { .. }, Stage::Counting(count))
                if self.is_counting() =>
            {
                self.show_count(controller.game(), count)?;
                self.console.prose(HOW_TO_COUNT)
            }
            (Event::CountChanged, Stage::Counting(count)) => {
                self.show_count(controller.game(), count)
            }
            _ => Ok(()),
        }
    }

    fn ask_analyst(&self) -> Result<()> {
        let shown = self.moves_shown();
        let job = self.session.adviser(shown);
        self.console
            .line(match job.and_then(|mut job| Ok(job.run(None, None)?)) {
                Ok(advice) => training::analysts_advice(&advice, self.session.record(), shown),
                Err(why) => format!("No advice: {why:#}."),
            })
    }

    /// Takes one line from the person.
    fn ask(&mut self) -> Result<ControlFlow<()>> {
        let is_counting = self.is_counting();
        let console = self.console;
        let Some(line) = self.read_line()? else {
            return Ok(ControlFlow::Continue(()));
        };
        let record = self.session.record();
        let shown = self.moves_shown();
        let game = record.position(shown);
        match Request::parse(&line, &self.session.controller) {
            Err(why) => console.line(format!("{why}."))?,
            Ok(Request::Game(command)) => self.send(command)?,
            Ok(Request::Variations) => console.prose(&notes::variations(record, shown))?,
            Ok(Request::Info) => {
                [notes::heading(record), notes::at(record, shown)]
                    .concat()
                    .iter()
                    .try_for_each(|line| console.prose(line))?;
            }
            Ok(Request::Nothing) => {}
            Ok(Request::Hint | Request::Help) if is_counting => console.prose(HOW_TO_COUNT)?,
            Ok(Request::Hint) => self.ask_analyst()?,
            Ok(Request::Why(index)) => self.explain(index)?,
            Ok(Request::Score) if game.ends_by_agreement() => {
                self.show_count(&game, &game.count(Vec::new()))?
            }
            Ok(Request::Score) => console.line(words::standing(&game))?,
            Ok(Request::Save(path)) => console.line(
                self.saver
                    .save_and_say(&mut self.session.controller, path.as_deref()),
            )?,
            Ok(Request::Rules) => console.lines(lessons::rules(&game))?,
            Ok(Request::Help) => self.help()?,
            Ok(Request::Quit) => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// `None` if the person's time ran out first.
    fn read_line(&mut self) -> Result<Option<String>> {
        let is_counting = self.is_counting();
        let shown = self.moves_shown();
        let controller = &self.session.controller;
        let mover = controller.record().position(shown).to_play();
        let clock = match controller.stage() {
            _ if controller.is_held_by_coach() => None,
            Stage::ToMove(color, Seat::Person) => controller.clock(color),
            _ => None,
        };
        let prompt = match (self.is_browsing(), clock) {
            _ if is_counting => "Count> ".to_owned(),
            _ if controller.coach_warning().is_some() => "Take it back?> ".to_owned(),
            (true, _) if !controller.record().is_problem() => {
                format!("Move {shown} of {}> ", controller.record().entries().len())
            }
            (false, Some(clock)) => format!("{} to play [{clock}]> ", mover.title()),
            _ => format!("{} to play> ", mover.title()),
        };
        // The end of input accepts a count, unless that would replace the result of a loaded record.
        let accepts = is_counting && controller.record().recorded_result().is_none();
        let line = self
            .console
            .ask_within(&prompt, clock.map(|clock| clock.time_until_loss()))?;
        self.session.tick(clock.is_some());
        if clock.is_some() && matches!(self.session.controller.stage(), Stage::Over(_)) {
            return Ok(None);
        }
        Ok(line
            .map(|line| line.unwrap_or_else(|| if accepts { "accept" } else { "quit" }.to_owned())))
    }

    fn send(&mut self, command: Command) -> Result<()> {
        let is_step = matches!(command, Command::Step(_));
        let before = self.moves_shown();
        // The diagram of a warning gives way to the board again.
        self.is_board_due |=
            matches!(command, Command::PlayOn) && self.session.controller.is_held_by_coach();
        match self.session.controller.apply(command) {
            Err(refusal) => self
                .console
                .line(words::refusal(&refusal, self.session.game())),
            Ok(()) if is_step && self.moves_shown() == before => {
                self.console.line(if before == 0 {
                    "This is the start."
                } else {
                    "This is the last move."
                })
            }
            Ok(()) => Ok(()),
        }
    }

    /// Names the move that led to the position on show. After a problem's reply, the answer and
    /// its comments come first, since no board is shown for them.
    fn announce_position(&self, includes_reply: bool) -> Result<()> {
        let Some(last) = self.moves_shown().checked_sub(1) else {
            return Ok(());
        };
        if includes_reply {
            self.announce(last - 1)?;
            for comment in self.session.record().comments(last) {
                self.console.prose(&one_line(&comment))?;
            }
        }
        self.announce(last)
    }

    fn help(&self) -> Result<()> {
        let game = self.session.game();
        let moves = game.move_help();
        let words = match self.session.controller.trainer() {
            Some(_) => Request::TRAINING_HELP,
            None => Request::HELP,
        };
        let others = words
            .iter()
            .copied()
            .filter(|&(word, _)| word != "pass" || game.ends_by_agreement());
        let commands = [(moves.sample, moves.typed)].into_iter().chain(others);
        let rows = commands.map(|(command, meaning)| vec![command.to_owned(), meaning.to_owned()]);
        self.console.table(table::layout(&["Type", "To"], rows))
    }

    /// Shows the thinking behind a move. For one that no engine made here, the analyst thinks now.
    fn explain(&self, index: Option<usize>) -> Result<()> {
        let record = self.session.record();
        let console = self.console;
        let Some(index) = index else {
            let moves = table::counted(record.entries().len() as u64, "move");
            return console.line(format!("There is no such move to explain; {moves} so far."));
        };
        let entry = &record.entries()[index];
        console.line(bold(format!(
            "Move {}: {} {}",
            index + 1,
            entry.color.title(),
            entry.name
        )))?;
        let advice = || anyhow::Ok(self.session.adviser(index)?.run(None, None)?.thinking);
        match entry.thinking.clone().map_or_else(advice, Ok) {
            Ok(thinking) => {
                if thinking.ownership.is_some() {
                    console.position(Scene::of_record(record, index), &thinking)?;
                }
                console.thinking(&thinking, ROWS_EXPLAINED)
            }
            Err(why) => console.line(format!("{why}.")),
        }
    }

    fn announce(&self, index: usize) -> Result<()> {
        let entry = &self.session.record().entries()[index];
        let is_pass = Some(entry.mv) == self.session.game().pass();
        let mut summary = entry.summary().cloned().unwrap_or_default();
        let action = match summary.reason.take() {
            Some(reason) if is_pass => reason,
            None if is_pass => "passes".to_owned(),
            Some(reason) => format!("plays {} and {reason}", bold(&entry.name)),
            None => format!("plays {}", bold(&entry.name)),
        };
        let figures = if summary.depth.is_some() {
            summary.with_time()
        } else {
            summary.to_string()
        };
        let figures = if figures.is_empty() {
            figures
        } else {
            format!(" ({figures})")
        };
        self.console.line(format!(
            "{}. {} {action}{figures}",
            index + 1,
            entry.color.title()
        ))
    }

    fn show_board(&self) -> Result<()> {
        let Self {
            session, console, ..
        } = self;
        if let Some(warning) = session.controller.coach_warning() {
            console.line("")?;
            console.board(&coaching::scene(&warning))?;
            console.prose(&coaching::notes(&warning).join(" "))?;
            return console.line(format!("{}\n", bold(coaching::QUESTION)));
        }
        let shown = self.moves_shown();
        let record = session.record();
        let game = record.position(shown);
        let mut scene = session.controller.numbered_line().unwrap_or_else(|| {
            Scene::of_record(record, shown).with_markup(record, shown, console.theme.is_ascii())
        });
        if session.controller.is_person(game.to_play()) {
            scene = scene.with_legal_moves(&game);
        }
        console.line("")?;
        console.board(&scene)?;
        if session.controller.trainer().is_some() {
            let notes = training::notes(&session.controller);
            notes.iter().try_for_each(|line| console.prose(line))?;
            console.line(bold(training::status(&session.controller)))?;
            return console.line("");
        }
        console.line(game.tally())?;
        let [black, white] =
            [Color::Black, Color::White].map(|color| session.controller.clock(color));
        console.lines(
            black
                .zip(white)
                .map(|(black, white)| format!("Clocks: Black {black}, White {white}")),
        )?;
        notes::at(record, shown)
            .iter()
            .try_for_each(|line| console.prose(line))?;
        console.line("")
    }

    /// Shows each side's points on the board, and adds them up.
    fn show_count(&self, game: &AnyGame, count: &Count) -> Result<()> {
        let console = self.console;
        let [black, white] = [Color::Black, Color::White].map(|color| {
            let cell = Cell {
                mark: Some(Mark::Owner(color)),
                ..Cell::default()
            };
            text::key(cell, &words::points(count, color), console.theme)
        });
        console.line("")?;
        console.board(&Scene::of_count(game, count))?;
        console.line(format!(
            "{black}{}{white}",
            if count.prisoners.is_some() {
                "\n"
            } else {
                "   "
            }
        ))?;
        let standing = GameResult::Counted(count.lead());
        let dead: Vec<String> = count
            .dead
            .iter()
            .map(|&point| game.board_size().name(point))
            .collect();
        console.prose(&match dead.join(" ").as_str() {
            "" => format!("Every stone left standing counts as alive, which makes it {standing}."),
            dead => format!("Dead: {dead}. Every other stone is alive, which makes it {standing}."),
        })
    }

    fn show_result(&self, result: GameResult) -> Result<()> {
        match self.session.controller.count() {
            // A person has just seen the count and accepted it.
            Some(_) if self.session.controller.has_person() => {}
            Some(count) => self.show_count(self.session.game(), &count)?,
            None => self.show_board()?,
        }
        self.console
            .line(bold(words::result(result, self.session.game())))
    }
}
