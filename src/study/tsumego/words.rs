//! What is said of a solution, in English.

use super::SolvedProblem;
use crate::agent::tsumego::{Solution, Status};
use crate::render::table::{counted, duration};
use crate::util::listed;

/// A longer list of stones is cut short, since the diagram marks them all.
const MAX_NAMED_STONES: usize = 8;

/// What becomes of the stones at stake, as a sentence without its full stop.
pub(super) fn fate(solution: &Solution, status: Status) -> String {
    let defender = solution.problem.defender.title();
    let is_chase = solution.problem.liberties_to_escape.is_some();
    match status {
        Status::Dead if is_chase => format!("{defender} is captured"),
        Status::Alive if is_chase => format!("{defender} escapes"),
        Status::Dead => format!("{defender} is dead"),
        Status::Alive => format!("{defender} is alive"),
        Status::Seki => format!("{defender} lives in seki"),
        Status::Ko => format!("{defender}'s life depends on a ko"),
    }
}

impl SolvedProblem {
    /// What the solver took the question to be. A proof holds only under these assumptions.
    pub fn assumptions(&self) -> String {
        let problem = &self.solution.problem;
        let defender = problem.defender.title();
        let stones = match &self.names(&problem.target)[..] {
            [stone] => format!("is {defender}'s stone at {stone}"),
            stones if stones.len() <= MAX_NAMED_STONES => {
                format!("are {defender}'s stones at {}", listed(stones))
            }
            stones => format!(
                "are {defender}'s {} marked stones, from {} to {}",
                stones.len(),
                stones[0],
                stones[stones.len() - 1]
            ),
        };
        let bounds = self.bounds_name();
        let region = match problem.liberties_to_escape {
            Some(liberties) => format!(
                "The chase may cross the whole board, and {liberties} liberties count as an escape."
            ),
            None => format!(
                "Moves are searched on {} within {bounds}. The stones outside that region are taken to be safe, and so is the empty ground nearest to them.",
                counted(problem.points().count() as u64, "point")
            ),
        };
        let may_run = problem.liberties_to_escape.is_none()
            && self.solution.status != Some(Status::Alive)
            && !problem.is_closed_in(&self.game);
        let caveat = if may_run {
            " The wall round the group has a gap, so a defence that runs further is not ruled out."
        } else {
            ""
        };
        format!("At stake {stones}. {region}{caveat}")
    }

    /// The status, and the move that it needs, if any.
    pub fn verdict(&self) -> String {
        let solution = &self.solution;
        let mover = solution.to_play.title();
        let Some(status) = solution.status else {
            return match solution.best {
                Some(guess) => format!("The status is unknown. {} is a guess.", self.name(guess)),
                None => "The status is unknown.".to_owned(),
            };
        };
        let fate = fate(solution, status);
        let worst = if solution.to_play == solution.problem.defender {
            Status::Dead
        } else {
            Status::Alive
        };
        let verdict = match solution.best {
            Some(best) => format!("After {mover} {}, {fate}.", self.name(best)),
            None if status == worst => format!("{fate}, whatever {mover} plays."),
            None => format!("{fate}, even if {mover} plays elsewhere."),
        };
        match status {
            Status::Ko if solution.takes_ko_first => {
                format!("{verdict} {mover} wins it if neither side has a ko threat.")
            }
            Status::Ko => format!("{verdict} {mover} needs a ko threat to win it."),
            _ => verdict,
        }
    }

    /// Whether the verdict is proven, and what the search cost.
    pub fn proof(&self) -> String {
        let positions = counted(self.solution.positions, "position");
        let time = duration(self.solution.seconds);
        match self.solution.status {
            Some(_) => format!("This is proven, in {positions} and {time}."),
            None => format!("Nothing is proven after {positions} and {time}."),
        }
    }

    /// The right moves and the main line, a sentence for each.
    pub fn moves(&self) -> Vec<String> {
        let right = match &self.names(&self.solution.right)[..] {
            [] => None,
            [only] => Some(format!(
                "The right move is {only}. No other was shown to do as well."
            )),
            several => Some(format!("The right moves are {}.", listed(several))),
        };
        let line = self.move_names(&self.solution.line).join(" ");
        let line = match self.solution.line.len() {
            0 | 1 => None,
            _ if self.solution.has_answer() => Some(format!("The main line is {line}.")),
            _ => Some(format!("The most stubborn try is {line}.")),
        };
        right.into_iter().chain(line).collect()
    }
}
