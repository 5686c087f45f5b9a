//! One game in progress: who sits where, and what can be done at the board.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, bail};

use super::{Contest, Player, Scoring, Staging};
use crate::agent::{Agent, Thinking, Turn};
use crate::board::Color;
use crate::files::{self, Output};
use crate::record::{GameResult, Record};

pub(crate) struct Session<G: Contest> {
    pub record: Record<G>,
    pub players: [Player; 2],
    pub seed: u64,
    /// The file that the record came from.
    pub loaded_from: Option<PathBuf>,
    /// The file that is written after every change.
    saved_to: Option<Output>,
    agreed: Option<Scoring>,
    is_disputed: bool,
    agents: [Option<Box<dyn Agent<G>>>; 2],
}

impl<G: Contest> Session<G> {
    pub fn new(
        mut record: Record<G>,
        players: [Player; 2],
        seed: u64,
        staging: Staging,
    ) -> Result<Self> {
        let start = record.history().start;
        let agent = |color: Color| players[color.index()].agent(&start, color, seed, staging);
        let agents = [agent(Color::Black)?, agent(Color::White)?];
        record.name_players(players.each_ref().map(Player::to_string));
        Ok(Self {
            agents,
            record,
            players,
            seed,
            loaded_from: None,
            saved_to: None,
            agreed: None,
            is_disputed: false,
        })
    }

    pub fn game(&self) -> &G {
        self.record.game()
    }

    pub fn is_human(&self, color: Color) -> bool {
        self.players[color.index()].is_human()
    }

    pub fn has_human(&self) -> bool {
        self.players.iter().any(Player::is_human)
    }

    /// After two passes in a game of Go with a person: the dead stones to be agreed on.
    pub fn scoring_to_agree(&self) -> Option<Scoring> {
        let is_open =
            self.has_human() && self.agreed.is_none() && self.game().final_score().is_some();
        self.game().as_go().filter(|_| is_open).map(Scoring::propose)
    }

    pub fn accept(&mut self, scoring: Scoring) {
        self.record.declare(GameResult::Counted(scoring.lead()));
        if !scoring.dead.is_empty() {
            self.record.comment(&format!("Agreed to be dead: {}", scoring.dead_names()));
        }
        self.agreed = Some(scoring);
    }

    /// Goes on after two passes. From then on the engine settles doubts by capturing.
    pub fn play_on(&mut self) {
        self.record.reopen();
        self.is_disputed = true;
    }

    /// How a game of Go that ended by counting was counted.
    pub fn final_count(&self) -> Option<Scoring> {
        let go = self
            .game()
            .as_go()
            .filter(|_| matches!(self.record.result(), Some(GameResult::Counted(_))))?;
        Some(self.agreed.clone().unwrap_or_else(|| Scoring::as_it_stands(go)))
    }

    /// Goes back to the position after the first `moves` moves.
    pub fn rewind(&mut self, moves: usize) {
        self.record.truncate(moves);
        self.agreed = None;
    }

    /// Saves the game, and from now on saves it there after every change. With no path, that is
    /// where it was last saved or loaded, or a new file.
    pub fn save(&mut self, path: Option<&Path>) -> Result<String> {
        let known = self.saved_to.as_ref().map(Output::path).or(self.loaded_from.as_deref());
        let path = path
            .or(known)
            .filter(|path| !files::is_stdio(path))
            .map_or_else(unused_name, Path::to_owned);
        if self.record.is_lossy()
            && self.loaded_from.as_ref().is_some_and(|loaded| files::is_same(loaded, &path))
        {
            bail!(
                "{} holds text that is not SGF, which saving would drop; save under another name",
                files::label(&path)
            );
        }
        let output = Output::new(&path)?;
        output.write(self.record.to_sgf())?;
        self.saved_to = Some(output);
        Ok(files::label(&path))
    }

    /// Writes the record again, if it has a file.
    pub fn autosave(&self) -> Result<()> {
        self.saved_to.iter().try_for_each(|output| output.write(self.record.to_sgf()))
    }

    /// Lets the engine whose turn it is move.
    pub fn play_engine(&mut self) -> Result<()> {
        let (game, history) = (self.record.game(), self.record.history());
        let dead_stones_are_agreed = self.has_human() && !self.is_disputed;
        let agent = self.agents[game.to_play().index()].as_mut().context("a person is to play")?;
        let began = Instant::now();
        let mut decision =
            agent.choose(game, &Turn { dead_stones_are_agreed, ..Turn::in_game(&history) })?;
        decision.thinking.summary.seconds = began.elapsed().as_secs_f64();
        match decision.choice {
            Some(mv) => self.record.play(mv, Some(decision.thinking)),
            None => self.resign(),
        }
        self.stop_if_endless();
        Ok(())
    }

    /// Superko lets two engines that never pass go on all but for ever.
    fn stop_if_endless(&mut self) {
        let Some(go) = self.game().as_go() else { return };
        let by_engines =
            self.record.entries().iter().filter(|entry| entry.thinking.is_some()).count();
        if by_engines >= 200 + 20 * go.board().size().area() && self.record.result().is_none() {
            self.record.declare(GameResult::Counted(go.lead()));
        }
    }

    /// The side to play gives up.
    pub fn resign(&mut self) {
        self.record.declare(GameResult::Resignation { winner: self.game().to_play().opponent() });
    }

    /// The side to play loses, because its engine failed. Gives the reason as a sentence.
    pub fn forfeit(&mut self, why: &anyhow::Error) -> String {
        let loser = self.game().to_play();
        let reason = format!(
            "{} ({}) forfeits: {why}",
            loser.title(),
            self.players[loser.index()].short_name()
        );
        self.record.declare(GameResult::Forfeit { winner: loser.opponent() });
        self.record.comment(&reason);
        reason
    }

    /// Goes back to before a person's last choice; false if there is none.
    pub fn undo(&mut self) -> bool {
        let is_choice = |index: &usize| {
            self.is_human(self.record.entries()[*index].color)
                && self.record.position(*index).forced_pass().is_none()
        };
        let last = (0..self.record.entries().len()).rev().find(is_choice);
        last.map(|index| self.rewind(index)).is_some()
    }

    /// What the game's analyst would play after the first `moves` moves, and why.
    pub fn advice(&self, moves: usize) -> Result<Thinking> {
        let game = self.record.position(moves);
        Ok(G::analyst()
            .engine(&game, self.seed, Staging::default())?
            .choose(&game, &Turn::default())?
            .thinking)
    }
}

fn unused_name() -> PathBuf {
    let mut names = (1..).map(|number| PathBuf::from(format!("gomaze-{number}.sgf")));
    names.find(|name| !name.exists()).unwrap_or_default()
}
