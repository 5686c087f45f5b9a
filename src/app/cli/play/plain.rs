//! A game line by line: for pipes, and for terminals that ask for it.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::app::cli::console::{Console, bold};
use crate::app::play::{Request, Saver, words};
use crate::board::Color;
use crate::game::{Count, Game};
use crate::record::GameResult;
use crate::render::{Cell, Mark, Scene, table, text};
use crate::session::{Event, Player, Seat, Session, Stage};
use crate::util::one_line;

const ROWS_EXPLAINED: usize = 10;
/// The least time that a move stays on a terminal when two engines play.
const PACE: Duration = Duration::from_millis(400);
const HOW_TO_COUNT: &str =
    "Press Enter to accept, name a stone to mark it dead or alive, or type resume to play on.";

pub(super) struct LineByLine<'a> {
    pub session: &'a mut Session,
    pub saver: Saver,
    pub console: &'a Console,
}

impl LineByLine<'_> {
    /// Lets two engines play to the end, with no word but for warnings.
    pub fn play_quietly(&mut self) -> Result<()> {
        while self.session.play_engine() {
            self.take_events()?;
        }
        Ok(())
    }

    pub fn play(&mut self) -> Result<()> {
        self.introduce()?;
        let is_watched = !self.session.controller.has_person();
        let mut is_board_due = true;
        loop {
            for event in self.take_events()? {
                self.tell(&event)?;
                is_board_due = true;
            }
            match self.session.controller.stage() {
                Stage::Over(result) => return self.conclude(result),
                Stage::ToMove(_, Seat::Engine) => {
                    let began = Instant::now();
                    self.session.play_engine();
                    if is_watched && self.console.is_terminal {
                        std::thread::sleep(PACE.saturating_sub(began.elapsed()));
                    }
                }
                stage => {
                    if std::mem::take(&mut is_board_due) && !matches!(stage, Stage::Counting(_)) {
                        self.show_board()?;
                    }
                    if self.ask()?.is_break() {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn introduce(&self) -> Result<()> {
        let Self { session, console, .. } = self;
        let [black, white] = session.players.each_ref().map(Player::short_name);
        let title = bold(session.game().title());
        console.line(format!("{title}. Black: {black}. White: {white}. Seed {}.", session.seed))?;
        if let Some(result) = session.record().recorded_result() {
            console.line(format!(
                "The record's result is {}; you can play on all the same.",
                one_line(result)
            ))?;
        }
        if session.controller.has_person() {
            console.line(format!(
                "Type a move such as {}, or help.",
                session.game().move_help().sample
            ))?;
        }
        Ok(())
    }

    /// What has happened, once it is saved and any trouble is reported.
    fn take_events(&mut self) -> Result<Vec<Event>> {
        let events = self.session.controller.take_events();
        for event in &events {
            if let Event::Ended { result: GameResult::Forfeit { .. }, comment } = event {
                self.console.warn(comment);
            }
        }
        if !events.is_empty()
            && let Some(detour) = self.saver.follow(self.session.record())?
        {
            self.console.warn(detour);
        }
        Ok(events)
    }

    fn tell(&self, event: &Event) -> Result<()> {
        let controller = &self.session.controller;
        match (event, controller.stage()) {
            (&Event::Moved { index, .. }, stage) => {
                self.announce(index)?;
                let is_watched = !controller.has_person() && !matches!(stage, Stage::Over(_));
                if is_watched { self.show_board() } else { Ok(()) }
            }
            (Event::CountProposed, Stage::Counting(count)) => {
                self.show_count(count)?;
                self.console.prose(HOW_TO_COUNT)
            }
            (Event::CountChanged, Stage::Counting(count)) => self.show_count(count),
            _ => Ok(()),
        }
    }

    /// Takes one line from the person.
    fn ask(&mut self) -> Result<ControlFlow<()>> {
        let (session, console) = (&mut *self.session, self.console);
        let is_counting = matches!(session.controller.stage(), Stage::Counting(_));
        let prompt = if is_counting {
            "Count> ".to_owned()
        } else {
            format!("{} to play> ", session.game().to_play().title())
        };
        // The end of input accepts a count, unless that would replace the result of a loaded record.
        let accepts = is_counting && session.record().recorded_result().is_none();
        let line = console
            .ask(&prompt)?
            .unwrap_or_else(|| if accepts { "accept" } else { "quit" }.to_owned());
        match Request::parse(&line, &session.controller) {
            Err(why) => console.line(format!("{why}."))?,
            Ok(Request::Game(command)) => {
                if let Err(refusal) = session.controller.apply(command) {
                    console.line(words::refusal(&refusal, session.game()))?;
                }
            }
            Ok(Request::Nothing) => {}
            Ok(Request::Hint | Request::Help) if is_counting => console.prose(HOW_TO_COUNT)?,
            Ok(Request::Hint) => {
                let advice = session.adviser(session.record().entries().len())?.run(None, None)?;
                let name = advice.choice.map(|mv| session.game().move_name(mv)).unwrap_or_default();
                console.line(format!("Try {name} ({}).", advice.thinking.summary))?;
            }
            Ok(Request::Why(index)) => self.explain(index)?,
            Ok(Request::Score) if session.game().ends_by_agreement() => {
                self.show_count(&self.session.game().count(Vec::new()))?;
            }
            Ok(Request::Score) => console.line(words::standing(session.game()))?,
            Ok(Request::Save(path)) => {
                console.line(self.saver.save_and_say(session.record(), path.as_deref()))?
            }
            Ok(Request::Help) => self.help()?,
            Ok(Request::Quit) => return Ok(ControlFlow::Break(())),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn help(&self) -> Result<()> {
        let (game, moves) = (self.session.game(), self.session.game().move_help());
        let others = Request::HELP
            .iter()
            .copied()
            .filter(|&(word, _)| word != "pass" || game.ends_by_agreement());
        let commands = [(moves.sample, moves.typed)].into_iter().chain(others);
        let rows = commands.map(|(command, meaning)| vec![command.to_owned(), meaning.to_owned()]);
        self.console.table(table::layout(&["Type", "To"], rows))
    }

    /// Shows the thinking behind a move. For one that no engine made here, the analyst thinks now.
    fn explain(&self, index: Option<usize>) -> Result<()> {
        let (record, console) = (self.session.record(), self.console);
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
        let action =
            if is_pass { "passes".to_owned() } else { format!("plays {}", bold(&entry.name)) };
        let reasons = match entry.summary() {
            Some(summary) if summary.depth.is_some() => summary.with_time(),
            Some(summary) => summary.to_string(),
            None => String::new(),
        };
        let reasons = if reasons.is_empty() { reasons } else { format!(" ({reasons})") };
        self.console.line(format!("{}. {} {action}{reasons}", index + 1, entry.color.title()))
    }

    fn show_board(&self) -> Result<()> {
        let (record, game) = (self.session.record(), self.session.game());
        let mut scene = Scene::of_record(record, record.entries().len());
        if self.session.controller.is_person(game.to_play()) {
            scene = scene.with_legal_moves(game);
        }
        self.console.line("")?;
        self.console.board(&scene)?;
        self.console.line(game.tally() + "\n")
    }

    /// Shows the area of each side on the board, and adds it up.
    fn show_count(&self, count: &Count) -> Result<()> {
        let (game, console) = (self.session.game(), self.console);
        let [black, white] = [Color::Black, Color::White].map(|color| {
            let cell = Cell { mark: Some(Mark::Owner(color)), ..Cell::default() };
            text::key(
                cell,
                &format!("{}'s area: {}", color.title(), count.area(color)),
                console.theme,
            )
        });
        console.line("")?;
        console.board(&Scene::of_count(game, count))?;
        console.line(format!("{black}   {white}, plus komi {}", count.komi.unwrap_or(0.0)))?;
        let standing = GameResult::Counted(count.lead());
        let dead: Vec<String> =
            count.dead.iter().map(|&point| game.board_size().name(point)).collect();
        console.prose(&match dead.join(" ").as_str() {
            "" => format!("Every stone left standing counts as alive, which makes it {standing}."),
            dead => format!(
                "Dead: {dead}. Every other stone left standing counts, which makes it {standing}."
            ),
        })
    }

    fn conclude(&self, result: GameResult) -> Result<()> {
        match self.session.controller.count() {
            // A person has just seen it, in agreeing to it.
            Some(_) if self.session.controller.has_person() => {}
            Some(count) => self.show_count(&count)?,
            None => self.show_board()?,
        }
        self.console.line(bold(words::result(result, self.session.game())))
    }
}
