//! What the library's types are called in a sentence.

use crate::agent::Summary;
use crate::maze::Maze;
use crate::record::GameResult;
use crate::search::{Algorithm, GoalTest, Key, Ties, Variant};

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
            Self::Bidirectional => "bidirectional search",
            Self::Iddfs => "iterative deepening",
            Self::Theta => "Theta*",
            Self::Hierarchy => "the hierarchy",
            Self::Tour => "tour",
            Self::DStar => "D* Lite",
        }
    }
}

impl Variant {
    pub fn title(&self) -> String {
        match self.settings().as_str() {
            "" => self.algorithm().title().to_owned(),
            settings => format!("{} ({settings})", self.algorithm().title()),
        }
    }

    /// The heuristic with its weight; `None` if the algorithm takes none.
    pub fn weighted_heuristic(&self, maze: &Maze) -> Option<String> {
        let heuristic = self.heuristic(maze)?;
        Some(match self.method.weight {
            1.0 => heuristic,
            weight if self.has_formula() => format!("{weight} × ({heuristic})"),
            weight => format!("{weight} × {heuristic}"),
        })
    }

    /// The rules, such as how ties are broken, that a student needs to repeat the search by hand.
    pub fn rules(&self, maze: &Maze) -> String {
        let order = self.method.order.names(maze.is_diagonal()).join(", ");
        let rules = self.rules_with(
            "Ties go to the leftmost point, and then to the lowest on the board.",
            &format!("Neighbours are added in the order {order}."),
        );
        match self.algorithm() {
            _ if !maze.task().is_walk() => rules,
            Algorithm::Tour => {
                "It works on the distances between the goals, so it has no steps to show."
                    .to_owned()
            }
            _ => format!(
                "A state is a point with what has been collected. {}",
                rules.replace("point", "state")
            ),
        }
    }

    pub fn rules_on_a_graph(&self) -> String {
        let order = match (self.asked_ties, self.algorithm()) {
            (Some(Ties::Alphabetical), Algorithm::Dfs | Algorithm::Iddfs) => {
                "Neighbours are added from Z to A, so that A goes first."
            }
            (Some(Ties::Alphabetical), _) => "Neighbours are added in alphabetical order.",
            _ => "Neighbours are added in the order of the edges in the file.",
        };
        let rules = self.rules_with("Ties go by alphabetical order.", order);
        rules
            .replace(
                "topmost point, and then to the leftmost",
                "point that the file names first",
            )
            .replace("point", "node")
    }

    fn rules_with(&self, alphabetical: &str, order: &str) -> String {
        let algorithm = self.algorithm();
        let method = &self.method;
        let next_point = match algorithm {
            Algorithm::Bfs => "The oldest point goes first.",
            Algorithm::Dfs if method.requeues => {
                "The newest point goes first, and one that is reached again is new again."
            }
            Algorithm::Dfs => "The newest point goes first, and no point is added twice.",
            Algorithm::Iddfs => {
                "The newest point goes first. Each round goes one step deeper, and skips a point that it has reached in as few steps."
            }
            Algorithm::IdaStar => {
                "Each round goes depth-first, within a limit on f: the lowest that the round before turned away. It takes the neighbour of lowest f first, and of equals the first in order, and none that is on its path."
            }
            Algorithm::Fringe => {
                "Each walk down the list expands the points within a limit on f, and puts their neighbours at the front. The next limit is the lowest f that is left."
            }
            Algorithm::Bidirectional => {
                "A ' marks the search from the goal. The lowest g of either side goes first; ties go to the start's side, and then to the point added last. A point that both sides have reached gives a path. The search stops when the two sides' lowest g together cost as much as the best such path."
            }
            Algorithm::Hierarchy => {
                "A ' marks the search from the goal. Each end reaches the subgoals in its sight, and climbs from them by shortcuts, the earliest contracted first, as far as the core. Only the best way to each point is listed."
            }
            Algorithm::DStar => {
                "A point waits while its cost differs from the one that its best neighbour gives it. The lowest f goes first. Ties go to a point whose cost has risen, and then to the point added last."
            }
            _ => "The lowest f goes first.",
        };
        let ties = algorithm.heeds(Key::Ties).then_some(match method.ties {
            Ties::Newest => "Ties go to the point added last.",
            Ties::Oldest => "Ties go to the point added first.",
            Ties::LowH => "Ties go to the lowest h, and then to the point added last.",
            Ties::LowG => "Ties go to the lowest g, and then to the point added last.",
            Ties::Alphabetical => alphabetical,
            Ties::Reading => "Ties go to the topmost point, and then to the leftmost.",
        });
        let order = algorithm.heeds(Key::Order).then_some(order);
        let goal = (method.goal_test == GoalTest::Early)
            .then_some("The goal goes first as soon as it is reached.");
        let reopens = method
            .reopens
            .then_some("A cheaper way reopens a point that was expanded.");
        let f = match algorithm {
            Algorithm::Greedy => "Here f is h.",
            Algorithm::DStar => {
                "Here g is the cost to the goal, h estimates the cost from the walker, and f is g + h."
            }
            _ if algorithm.uses_heuristic() => "Here f is g + h.",
            _ => "There is no heuristic, so f is g.",
        };
        let fog = method.fog.map(|_| match algorithm {
            Algorithm::DStar => "The search goes on whenever the walker sees something new.",
            _ => {
                "The search begins again from the walker whenever it sees that its plan is spoiled."
            }
        });
        [Some(f), Some(next_point), ties, order, goal, reopens, fog]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The title, with the heuristic beside any other keys.
    pub fn heading(&self, maze: &Maze) -> String {
        self.heading_with(self.weighted_heuristic(maze))
    }

    pub fn heading_with(&self, heuristic: Option<String>) -> String {
        let keys = self.settings_where(|key| key != Key::Heuristic && key != Key::Weight);
        match heuristic
            .into_iter()
            .chain(keys)
            .collect::<Vec<_>>()
            .join(", ")
            .as_str()
        {
            "" => self.algorithm().title().to_owned(),
            details => format!("{} ({details})", self.algorithm().title()),
        }
    }
}

impl GameResult {
    pub(crate) fn sentence(self) -> String {
        let Some(winner) = self.winner() else {
            return "A draw (0).".to_owned();
        };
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
    /// The main points only, for a narrow list.
    pub fn brief(&self) -> String {
        if let Some((reason, strategy)) = self.reason.as_ref().zip(self.strategy) {
            return format!("{reason} ({strategy})");
        }
        let parts = [
            self.outcome.map(|outcome| outcome.to_string()),
            self.win_rate.map(|rate| format!("{:.0} %", 100.0 * rate)),
            self.score.map(super::thinking::signed),
            self.depth.map(|depth| format!("depth {depth}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
