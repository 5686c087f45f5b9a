//! The choices that the page offers: algorithms, heuristics, example mazes, rules and players.

use serde_json::{Value, json};

use crate::game::GameKind;
use crate::game::go::Rules;
use crate::maze::{Kind, Maze};
use crate::render::page::{Payload, PayloadBuilder};
use crate::search::{Algorithm, Heuristic, WalkHeuristic};
use crate::session::wording::{lessons, words};
use crate::session::{NamedLevel, Player, Strength};

pub(super) fn menu() -> Payload {
    let algorithm = |algorithm: &Algorithm| json!({"name": algorithm.name(), "title": algorithm.title(), "usesHeuristic": algorithm.uses_heuristic()});
    let examples = (1..).map_while(Maze::example).map(|maze| maze.name);
    PayloadBuilder::default().close(&json!({
        "algorithms": Algorithm::ALL.iter().map(algorithm).collect::<Vec<_>>(),
        "heuristics": ([Heuristic::NAMES, WalkHeuristic::NAMES].concat()),
        "kinds": Kind::NAMES,
        "examples": examples.collect::<Vec<_>>(),
        "rules": Rules::NAMES,
        "players": players(),
        "lesson": lessons::of_go(false),
    }))
}

fn players() -> Vec<Value> {
    let default_engines = GameKind::Go.default_engines();
    let player = |spelling: &str, title: &str, about: &str| json!({"spelling": spelling, "title": title, "about": about});
    let named = NamedLevel::ALL.iter().map(|&named_level| {
        let strength = Some(Strength::Named(named_level));
        let spelling = format!("{named_level}={}", default_engines.opponent(strength));
        player(
            &spelling,
            &format!("Network: {named_level}"),
            words::opponent(default_engines, strength),
        )
    });
    let lookahead = default_engines.opponent(None).to_string();
    let fixed_strategies = [
        (
            "offensive",
            "takes liberties, gives atari, cuts and invades",
        ),
        ("defensive", "saves its stones, connects and makes eyes"),
        ("mixed", "attacks and defends alike"),
    ];
    let fixed_strategies = fixed_strategies.map(|(strategy, about)| {
        player(
            &format!("{lookahead},strategy={strategy}"),
            &format!("Lookahead: {strategy}"),
            about,
        )
    });
    let first = [
        player(
            &Player::human().to_string(),
            "A person",
            "click a point to play there",
        ),
        player(
            &lookahead,
            "Lookahead",
            "draws a strategy each turn, attacks or defends, and says why",
        ),
    ];
    let last = [
        player(
            "mcts:playouts=1000",
            "Monte Carlo tree search",
            "judges a move by playing games out from it",
        ),
        player(
            "alphabeta:depth=2",
            "Alpha-beta",
            "looks two moves ahead, by a hand-written evaluation",
        ),
        player("random", "Random", "plays anywhere but in its own eyes"),
    ];
    first
        .into_iter()
        .chain(fixed_strategies)
        .chain(named)
        .chain(last)
        .collect()
}
