//! A program that uses every public item of release 0.1.0.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::time::Duration;

use gomaze::agent::{
    Agent, AgentError, AlphaBeta, Candidate, Decision, Depth, Lookahead, Mcts, Outcome,
    RandomPlayer, Strategy, Thinking, Turn, Weights,
};
use gomaze::board::{Color, Point};
use gomaze::game::abalone::{self, Abalone, Layout};
use gomaze::game::go::{self, Go};
use gomaze::game::othello::{self, Othello};
use gomaze::game::tictactoe::TicTacToe;
use gomaze::game::{Criterion, Evaluate, Game, MoveError, Phase, SetupError, Solved, Style, perft};
use gomaze::maze::Maze;
use gomaze::search::{Algorithm, Heuristic, Method, SearchError, Solution, Solver, optimal_cost};
use gomaze::{InputError, UnknownName};

fn is_shared<T: Send + Sync + Unpin>() {}
fn is_data<T: Clone + Debug + PartialEq + Send + Sync + 'static>() {}
fn is_small<T: Copy + Debug + Eq + Send + Sync>() {}
fn is_key<T: Copy + Debug + Eq + Hash>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_cloned<T: Clone + Debug + Send + Sync>() {}
fn is_debug<T: Debug + Send + Sync>() {}

fn is_named<T>(all: &[T], name: fn(T) -> &'static str, released: &str)
where
    T: Copy + Debug + Display + Eq + Hash + FromStr<Err = UnknownName>,
{
    for word in released.split(' ') {
        let choice: T = word.parse().unwrap();
        assert!(all.contains(&choice) && name(choice) == word && choice.to_string() == word);
    }
    assert!("nonsense".parse::<T>().is_err());
}

#[test]
fn types_keep_their_traits_and_names() {
    fn is_map_key<T: Eq>() {}
    is_map_key::<Maze>();
    let _ = (
        is_data::<Maze>,
        is_data::<Solution>,
        is_data::<Method>,
        is_data::<SearchError>,
    );
    let _ = (
        is_data::<Thinking>,
        is_data::<Depth>,
        is_data::<Candidate>,
        is_data::<Solved<u8>>,
    );
    let _ = (
        is_small::<Othello>,
        is_small::<TicTacToe>,
        is_small::<Abalone>,
    );
    let _ = (
        is_key::<Point>,
        is_key::<go::Move>,
        is_key::<othello::Move>,
        is_key::<abalone::Move>,
    );
    let _ = (
        is_error::<InputError>,
        is_error::<UnknownName>,
        is_error::<MoveError>,
    );
    let _ = (is_error::<SetupError>, is_error::<AgentError>);
    let _ = (
        is_cloned::<Go>,
        is_cloned::<Lookahead>,
        is_cloned::<RandomPlayer>,
    );
    let _ = (
        is_cloned::<Weights<Go>>,
        is_cloned::<Decision<u8>>,
        is_shared::<Turn<'static, Go>>,
    );
    let _ = (
        is_debug::<Solver<'static>>,
        is_debug::<Mcts<Go>>,
        is_debug::<AlphaBeta<Go>>,
    );
    let _ = (
        is_debug::<Criterion<Go>>,
        Solution::default,
        Thinking::default,
    );
    let _ = (Depth::default, Candidate::default);

    is_named(Color::ALL, Color::name, "black white");
    is_named(Phase::ALL, Phase::name, "opening middle endgame");
    is_named(Outcome::ALL, Outcome::name, "win loss draw");
    is_named(Layout::ALL, Layout::name, "standard belgian");
    is_named(
        Strategy::ALL,
        Strategy::name,
        "offensive defensive mixed pass",
    );
    is_named(
        Algorithm::ALL,
        Algorithm::name,
        "greedy astar dijkstra bfs dfs idastar fringe jps jps-plus",
    );
    is_named(
        Heuristic::ALL,
        Heuristic::name,
        "manhattan octile euclidean chebyshev squared-euclidean zero",
    );
    let _ = [
        Strategy::Offensive,
        Strategy::Defensive,
        Strategy::Mixed,
        Strategy::Pass,
    ];
    let _ = (
        Algorithm::Greedy,
        Algorithm::Dijkstra,
        Algorithm::Bfs,
        Algorithm::Dfs,
    );
    let _ = (
        Algorithm::IdaStar,
        Algorithm::Fringe,
        Algorithm::JpsPlus,
        Layout::Standard,
    );
    let _ = (
        Heuristic::Octile,
        Heuristic::Chebyshev,
        Heuristic::SquaredEuclidean,
        Heuristic::Zero,
    );

    // These may be matched in full, so they can gain no variant.
    let _ = |(Color::Black | Color::White): Color| ();
    let _ = |(Phase::Opening | Phase::Middle | Phase::Endgame): Phase| ();
    let _ = |(Outcome::Win | Outcome::Loss | Outcome::Draw): Outcome| ();
    let _ = |(go::Move::Place(Point { x: _, y: _ }) | go::Move::Pass): go::Move| ();
}

#[test]
fn mazes_are_read_and_searched() -> Result<(), Box<dyn Error>> {
    const CORNER: Point = Point::new(0, 0);
    let maze: Maze = "name = 'a'\nboard = ['S.G', '.X.']".parse()?;
    assert_eq!(
        (maze.name(), maze.width(), maze.height()),
        (Some("a"), 3_u16, 2_u16)
    );
    assert_eq!(
        (maze.start(), maze.goal().to_string()),
        (Point::default(), "2,0".to_owned())
    );
    assert!(!maze.is_diagonal() && maze.cost(CORNER) == Some(1_u8) && CORNER < maze.goal());
    assert_eq!(
        Maze::from_bytes(b"S?G").unwrap_err().line_and_column(),
        Some((1_usize, 2_usize))
    );
    assert!(Maze::map_from_bytes(include_bytes!("files/field.map"))?.is_diagonal());
    assert!(Maze::example(5_usize).is_some());

    let method = Method::new(Algorithm::AStar)
        .with_heuristic(Heuristic::Euclidean)
        .with_weight(1.0);
    let copies: [Method; 2] = [method, method];
    assert!(copies[0].promises_optimum(&maze) && Heuristic::Manhattan.is_admissible(&maze));
    assert_eq!(Heuristic::tightest(&maze), Heuristic::Manhattan);
    let mut solver: Solver<'_> = Solver::new(&maze, method)?;
    let Solution {
        path,
        cost,
        iterations,
        gave_up,
        ..
    } = solver.solve().clone();
    assert_eq!(
        (path.len(), cost, iterations, gave_up),
        (3, optimal_cost(&maze), 3_u64, false)
    );
    assert_eq!(
        solver.solve_between(CORNER, Point::new(1, 1)),
        Err(SearchError::NotOpen(Point::new(1, 1)))
    );
    assert_eq!(
        Solver::new(&maze, method.with_weight(-1.0)).err(),
        Some(SearchError::Weight(-1.0))
    );
    let refusal = Solver::new(&maze, Method::from(Algorithm::Jps)).err();
    assert!(
        matches!(refusal, Some(SearchError::NotApplicable { algorithm: Algorithm::Jps, why, .. }) if !why.is_empty())
    );
    Ok(())
}

/// A game of a user's own, which overrides everything that can be: take one or two from a heap.
#[derive(Clone)]
struct Heap(u8, Color);

impl Game for Heap {
    type Move = u8;

    fn to_play(&self) -> Color {
        self.1
    }

    fn legal_moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.0.min(2));
    }

    fn play(&mut self, taken: u8) {
        *self = Self(self.0 - taken, self.1.opponent());
    }

    fn final_score(&self) -> Option<f64> {
        (self.0 == 0).then_some(if self.1 == Color::White { 1.0 } else { -1.0 })
    }

    fn move_name(&self, taken: u8) -> String {
        taken.to_string()
    }

    fn parse_move(&self, text: &str) -> Result<u8, MoveError> {
        text.parse().map_err(|_| MoveError::new("not a number"))
    }

    fn sensible_moves(&self, moves: &mut Vec<u8>) {
        self.legal_moves(moves);
    }

    fn moves(&self) -> Vec<u8> {
        (1..=self.0.min(2)).collect()
    }
}

impl Evaluate for Heap {
    const CRITERIA: &'static [Criterion<Self>] = &[
        Criterion::new("none", |_| 0, 1),
        Criterion::by_phase("size", |heap| heap.0.into(), [0; 3]),
    ];
    const STYLES: &'static [Style] = &[("bold", &[("size", [1, 2, 3])])];
    const POINT: i32 = 10;

    fn key(&self) -> u64 {
        2 * u64::from(self.0) + self.1 as u64
    }

    fn history_key(&self) -> u64 {
        0
    }

    fn phase(&self) -> Phase {
        Phase::Endgame
    }

    fn captures(&self, _: &mut Vec<u8>) {}

    fn promise(&self, taken: u8) -> i32 {
        taken.into()
    }

    fn moves_left(&self) -> Option<u32> {
        None
    }

    fn solve(&self, _: i32, stop: &dyn Fn() -> bool) -> Option<Solved<u8>> {
        (!stop()).then(|| Solved::new(0, Vec::new(), 1))
    }
}

struct Quitter;

impl<G: Game> Agent<G> for Quitter {
    fn choose(&mut self, game: &G, _: &Turn<'_, G>) -> Result<Decision<G::Move>, AgentError> {
        match game.moves()[..] {
            [] => Err(AgentError::new("it is over")),
            [only] => Ok(Decision::play(only)),
            _ => Ok(Decision::resign()),
        }
    }
}

fn engines<G: Evaluate>() -> [Box<dyn Agent<G>>; 2] {
    let minute = Duration::from_secs(60);
    let alphabeta = AlphaBeta::new(1)
        .with_depth(7)
        .with_time(minute)
        .with_threads(2)
        .with_exact(true);
    let mcts = Mcts::new(1)
        .with_playouts(2000)
        .with_time(minute)
        .with_threads(1);
    [
        Box::new(alphabeta.with_weights(Weights::default())),
        Box::new(mcts),
    ]
}

#[test]
fn a_game_and_an_agent_of_ones_own_meet_ours() -> Result<(), Box<dyn Error>> {
    let (heap, turn) = (Heap(7, Color::Black), Turn::default());
    for mut engine in engines() {
        let Decision {
            choice, thinking, ..
        } = engine.choose(&heap, &turn)?;
        let Thinking {
            depths, criteria, ..
        } = &thinking;
        let Depth {
            depth,
            moves,
            positions,
            ..
        } = &depths[0];
        assert!(choice == Some(1) && *depth > 0_u32 && thinking.best() == moves.first());
        let Candidate {
            line,
            score,
            outcome,
            margin,
            win_rate,
            positions: own,
            changes,
            extended,
            ..
        } = &moves[0];
        let _: (&f64, &Option<f64>, &bool, &Vec<(&'static str, i32)>) =
            (score, margin, extended, criteria);
        assert!(line[0] == "1" && own <= positions && changes.len() == criteria.len());
        assert!(*outcome == Some(Outcome::Win) || *win_rate > Some(0.5));
    }
    assert_eq!(Quitter.choose(&heap, &turn)?.choice, None);
    assert!(RandomPlayer::new(1).choose(&heap, &turn)?.choice.is_some());

    assert_eq!(Weights::<Heap>::style("bold")?.evaluate(&heap), 21);
    assert_eq!(Weights::<Heap>::from_toml(b"size = 2")?.evaluate(&heap), 14);
    assert_eq!(
        (Heap::CRITERIA[1].name(), Heap::CRITERIA[1].measure(&heap)),
        ("size", 7)
    );
    let Solved {
        margin,
        line,
        positions,
        ..
    } = heap.solve(0, &|| false).ok_or("stopped")?;
    assert_eq!((margin, line, positions), (0, vec![], 1));
    Ok(())
}

#[test]
fn our_games_are_played() -> Result<(), Box<dyn Error>> {
    let mut game = Go::new(5, 0.5)?;
    game.play(go::Move::Place(Point::new(2, 2)));
    assert_eq!(
        (game.size(), game.komi(), game.area_lead()),
        (5_u8, 0.5, 25)
    );
    assert_eq!(game.stone(Point::new(2, 2)), Some(Color::Black));
    assert!(game.random_playouts(50_u32, 1_u64) > 0.0);
    let mut agent = Lookahead::new(2, 1)
        .with_strategy(Strategy::Mixed)
        .with_budget(1000);
    assert!(agent.choose(&game, &Turn::default())?.choice.is_some());

    let squares: HashSet<_> = Othello::default()
        .moves()
        .into_iter()
        .map(othello::Move::point)
        .collect();
    assert_eq!(squares.len(), 4);
    assert_eq!(perft(&TicTacToe::default(), 2_u32), 72_u64);
    let _: Point = TicTacToe::default().parse_move("b2")?;
    assert_eq!(perft(&Abalone::new(Layout::Belgian), 1), 52);
    let _ = (
        engines::<Go>,
        engines::<Othello>,
        engines::<TicTacToe>,
        engines::<Abalone>,
    );
    Ok(())
}
