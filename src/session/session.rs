//! One game in progress: who sits where, and what can be done at the board.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::{Contest, Job, Player, Scoring, Staging};
use crate::agent::{Agent, Decision};
use crate::app::files::{self, Output};
use crate::board::Color;
use crate::game::Shape;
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
        let go = self.game().as_go().filter(|_| is_open)?;
        Some(
            self.record
                .marked_dead()
                .map_or_else(|| Scoring::propose(go), |dead| Scoring { game: go.clone(), dead }),
        )
    }

    pub fn accept(&mut self, scoring: Scoring) {
        self.record.declare(GameResult::Counted(scoring.lead()));
        self.record.mark_territory(&scoring.owners());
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

    /// Goes back to the position after the first `moves` moves. The later ones become a variation.
    pub fn branch(&mut self, moves: usize) {
        self.record.branch(moves);
        self.agreed = None;
    }

    /// Saves the game, and from now on saves it there after every change. With no path, that is
    /// where it was last saved or loaded, or a new file. Another game that is in the way is moved
    /// aside, and its new name is given.
    pub fn save(&mut self, path: Option<&Path>) -> Result<Option<PathBuf>> {
        let known = [self.saved_to.as_ref().map(Output::path), self.loaded_from.as_deref()];
        let path = path.or(known[0]).or(known[1]).filter(|path| !files::is_stdio(path));
        let path =
            path.map_or_else(|| files::unused(Path::new("gomaze"), "", "sgf"), Path::to_owned);
        let [is_saved, is_loaded] =
            known.map(|known| known.is_some_and(|known| files::is_same(known, &path)));
        if is_loaded && self.record.is_lossy() {
            bail!(
                "{} holds text that is not SGF, which saving would drop; save under another name",
                files::label(&path)
            );
        }
        let output = Output::new(&path)?;
        let is_in_the_way = !is_saved
            && !is_loaded
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let aside = is_in_the_way.then(|| files::unused(&path, ".old", &output.extension()));
        aside
            .iter()
            .try_for_each(|aside| std::fs::copy(&path, aside).map(drop))
            .context("cannot keep the file that is there")?;
        output.write(self.record.to_sgf())?;
        self.saved_to = Some(output);
        Ok(aside)
    }

    /// Writes the record again, if it has a file.
    pub fn autosave(&self) -> Result<()> {
        self.saved_to.iter().try_for_each(|output| output.write(self.record.to_sgf()))
    }

    /// Saves, and says what came of it.
    pub fn save_and_say(&mut self, path: Option<&Path>) -> String {
        match (
            self.save(path),
            self.saved_to.as_ref().map(|output| files::label(output.path())).unwrap_or_default(),
        ) {
            (Ok(None), file) => format!("Saved to {file}, which now follows every move."),
            (Ok(Some(aside)), file) => {
                format!("Saved to {file}; what it held is now in {}.", files::label(&aside))
            }
            (Err(why), _) => format!("{why:#}."),
        }
    }

    /// A result in this game's words.
    pub fn sentence(&self, result: GameResult) -> String {
        match (result, result.winner()) {
            (GameResult::Counted(_), Some(winner)) if G::SHAPE == Shape::Noughts => {
                format!("{} ({}) wins ({result}).", winner.title(), ["X", "O"][winner.index()])
            }
            _ => result.sentence(),
        }
    }

    /// The count as the board stands, in a sentence.
    pub fn standing(&self) -> String {
        match self.game().as_go() {
            Some(go) => format!(
                "With every stone counted as alive, it is {}.",
                GameResult::Counted(go.lead())
            ),
            None => self.game().tally(),
        }
    }

    /// Lets the engine whose turn it is move.
    pub fn play_engine(&mut self) -> Result<()> {
        let mut job = self.lend_engine().context("a person is to play")?;
        let answer = job.run(None, None);
        self.seat(job);
        answer.map(|decision| self.apply(decision))
    }

    /// Takes the engine whose turn it is from its seat, to think. [`Session::seat`] puts it back.
    pub fn lend_engine(&mut self) -> Option<Job<G>> {
        let agent = self.agents[self.game().to_play().index()].take()?;
        Some(self.job(agent, self.record.entries().len(), true))
    }

    /// The game's analyst, ready to think about the position after the first `moves` moves.
    pub fn adviser(&self, moves: usize) -> Result<Job<G>> {
        Ok(self.job(G::analyst().engine(self.game(), self.seed, Staging::default())?, moves, false))
    }

    fn job(&self, agent: Box<dyn Agent<G>>, moves: usize, is_for_play: bool) -> Job<G> {
        let (game, mut history) = (self.record.position(moves), self.record.history());
        history
            .moves
            .truncate(history.moves.len().saturating_sub(self.record.entries().len() - moves));
        Job {
            agent,
            game,
            history,
            is_for_play,
            dead_stones_are_agreed: self.has_human() && !self.is_disputed,
        }
    }

    pub fn seat(&mut self, job: Job<G>) {
        if job.is_for_play {
            self.agents[job.game.to_play().index()] = Some(job.agent);
        }
    }

    /// Carries out an engine's decision.
    pub fn apply(&mut self, decision: Decision<G::Move>) {
        match decision.choice {
            Some(mv) => self.record.play(mv, Some(decision.thinking)),
            None => self.resign(self.game().to_play()),
        }
        self.record.stop_if_endless(
            self.record.entries().iter().filter(|entry| entry.thinking.is_some()).count(),
        );
    }

    fn resign(&mut self, loser: Color) {
        self.record.declare(GameResult::Resignation { winner: loser.opponent() });
    }

    /// The person gives up: of two, the one to play.
    pub fn resign_as_human(&mut self) {
        let to_play = self.game().to_play();
        self.resign(if self.is_human(to_play) { to_play } else { to_play.opponent() });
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
        last.inspect(|_| self.agreed = None).map(|index| self.record.truncate(index)).is_some()
    }

    /// The place in the record of the move with this number or, with none, of the last engine move.
    pub fn move_to_explain(&self, number: Option<usize>) -> Option<usize> {
        let entries = self.record.entries();
        let last_by_engine = entries.iter().rposition(|entry| entry.thinking.is_some());
        number
            .map_or(last_by_engine, |number| number.checked_sub(1))
            .filter(|&index| index < entries.len())
    }
}
