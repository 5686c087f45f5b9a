//! What the library's types are called in a sentence.

use crate::agent::Summary;
use crate::record::GameResult;
use crate::search::Algorithm;

impl Algorithm {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Greedy => "greedy",
            Self::AStar => "A*",
            Self::Dijkstra => "Dijkstra",
            Self::Bfs => "breadth-first",
            Self::Dfs => "depth-first",
            Self::IdaStar => "IDA*",
            Self::Fringe => "fringe search",
            Self::Jps => "JPS",
            Self::JpsPlus => "JPS+",
        }
    }
}

impl GameResult {
    pub(crate) fn sentence(self) -> String {
        let Some(winner) = self.winner() else { return "A draw (0).".to_owned() };
        let how = match self {
            Self::Counted(_) => self.margin(),
            Self::Resignation { .. } => "resignation".to_owned(),
            Self::Forfeit { .. } => "forfeit".to_owned(),
            Self::Timeout { .. } => "the clock".to_owned(),
        };
        format!("{} wins by {how} ({self}).", winner.title())
    }
}

impl Summary {
    /// The gist, for a narrow list.
    pub fn brief(&self) -> String {
        let parts = [
            self.strategy.map(|strategy| strategy.to_string()),
            self.outcome.map(|outcome| outcome.to_string()),
            self.win_rate.map(|rate| format!("{:.0} %", 100.0 * rate)),
            self.score
                .map(|score| if score > 0.0 { format!("{score:+}") } else { score.to_string() }),
            self.depth.map(|depth| format!("depth {depth}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
