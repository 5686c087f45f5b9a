//! A program that uses every public item that release 0.2.0 added.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gomaze::UnknownName;
use gomaze::agent::{
    Agent, AgentError, AlphaBeta, Candidate, Decision, Mcts, Neural, RandomPlayer, Thinking, Turn,
};
use gomaze::board::{Color, Point};
use gomaze::game::abalone::{Abalone, Layout};
use gomaze::game::go::{self, Go, Rules};
use gomaze::game::othello::Othello;
use gomaze::game::tictactoe::TicTacToe;
use gomaze::game::{AnyGame, AnyMove, Criterion, Evaluate, Game, Knowledge, MoveError, SetupError};
use gomaze::maze::{Kind, Maze, MazeError, Recipe, Scenario};
use gomaze::record::{GameResult, Record};
use gomaze::search::{
    Algorithm, DistanceField, Event, Method, Pathfinder, SearchError, Searcher, Solution, Solver,
};

type TestResult = Result<(), Box<dyn Error>>;

fn is_debug<T: Debug + Send + Sync>() {}
fn is_cloned<T: Clone + Debug + Send + Sync + 'static>() {}
fn is_copied<T: Copy + Debug + Send + Sync>() {}
fn is_compared<T: PartialEq>() {}
fn is_map_key<T: Eq>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

/// Each choice is still listed, and is still read and written by its released name.
fn is_named<T>(all: &[T], name: fn(T) -> &'static str, released: &[(T, &str)])
where
    T: Copy + Debug + Display + Eq + Hash + FromStr<Err = UnknownName>,
{
    for &(choice, word) in released {
        assert_eq!(word.parse(), Ok(choice));
        assert!(all.contains(&choice) && name(choice) == word && choice.to_string() == word);
    }
}

#[test]
fn types_keep_their_traits_and_names() {
    is_debug::<Pathfinder>();
    is_debug::<Searcher>();
    is_debug::<Neural>();
    is_debug::<Knowledge<go::Move>>();
    is_cloned::<DistanceField>();
    is_cloned::<Scenario>();
    is_cloned::<AnyGame>();
    is_cloned::<Record>();
    is_copied::<Recipe>();
    is_copied::<Event>();
    is_copied::<AnyMove>();
    is_copied::<GameResult>();
    is_compared::<Scenario>();
    is_compared::<Event>();
    is_compared::<GameResult>();
    is_map_key::<AnyMove>();
    is_error::<MazeError>();

    let algorithms = [
        (Algorithm::Bidirectional, "bidirectional"),
        (Algorithm::Iddfs, "iddfs"),
        (Algorithm::Theta, "theta"),
        (Algorithm::Hierarchy, "hierarchy"),
    ];
    is_named(Algorithm::ALL, Algorithm::name, &algorithms);
    let rules = [
        (Rules::Area, "area"),
        (Rules::Chinese, "chinese"),
        (Rules::Japanese, "japanese"),
        (Rules::Aga, "aga"),
    ];
    is_named(Rules::ALL, Rules::name, &rules);
    let kinds = [
        (Kind::Backtracker, "backtracker"),
        (Kind::Prim, "prim"),
        (Kind::Kruskal, "kruskal"),
        (Kind::Wilson, "wilson"),
        (Kind::Division, "division"),
        (Kind::Scatter, "scatter"),
        (Kind::Rooms, "rooms"),
        (Kind::Trap, "trap"),
    ];
    is_named(Kind::ALL, Kind::name, &kinds);
}

#[test]
fn mazes_are_built_generated_and_written() -> TestResult {
    let wall = Point::new(1, 1);
    let outside = Point::new(9, 9);
    let mut maze = Maze::new(4_u16, 3_u16)?;
    maze.set_wall(wall)?;
    maze.set_cost(Point::new(2, 1), 5_u8)?;
    maze.set_start(Point::new(0, 1))?;
    maze.set_goal(Point::new(3, 1))?;
    maze.add_goal(Point::new(3, 2))?;
    maze.set_diagonal(true);
    let goals: &[Point] = maze.goals();
    assert_eq!(goals, [Point::new(3, 1), Point::new(3, 2)]);
    assert_eq!(maze.to_toml().parse::<Maze>()?.goals(), goals);

    assert_eq!(maze.set_wall(outside), Err(MazeError::OffBoard(outside)));
    assert_eq!(maze.set_start(wall), Err(MazeError::EndOnStone(wall)));
    assert_eq!(maze.set_cost(wall, 0), Err(MazeError::Cost(0)));
    assert!(matches!(
        Maze::new(0, 3),
        Err(MazeError::Side {
            side: 0_u16,
            least: 1_u16..,
            ..
        })
    ));

    let scatter = Recipe::new(Kind::Scatter, 9_u16, 7_u16, 3_u64)?
        .with_density(0.25)
        .generate();
    assert_eq!(
        scatter,
        Maze::from_bytes(include_bytes!("files/scatter.toml"))?
    );
    let rooms = Recipe::new(Kind::Rooms, 16, 12, 2)?.generate();
    assert_eq!(rooms.to_moving_ai(), include_str!("files/rooms.map"));

    let scenarios: Vec<Scenario> = Scenario::read_all(include_bytes!("files/field.map.scen"))?;
    let Scenario {
        map,
        start,
        goal,
        length,
        ..
    } = scenarios[0].clone();
    let _: String = map;
    let _: Option<f64> = length;
    let _: [Point; 2] = [start, goal];
    Ok(())
}

#[test]
fn a_map_is_prepared_edited_and_searched() -> TestResult {
    let start = Point::new(0, 0);
    let goal = Point::new(4, 0);
    let wall = Point::new(2, 0);
    let mut map = Maze::map_from_fn(5, 3, |_: Point| 1_u8)?;
    map.set_diagonal(false);
    let method = Method::new(Algorithm::Hierarchy)
        .with_time_budget(Duration::from_secs(60))
        .with_memory_budget(1_usize << 30)
        .with_threads(1_usize);
    let mut pathfinder = Pathfinder::with_progress(map.clone(), method, |_: f64| {})?;
    assert!(!pathfinder.is_cut_short());
    pathfinder.set_wall(wall)?;
    pathfinder.set_cost(Point::new(2, 1), 2_u8)?;
    pathfinder.prepare();
    assert_eq!(pathfinder.algorithm(), Algorithm::Hierarchy);

    let mut searcher = Searcher::new();
    let solution: &Solution = searcher.solve_between(&pathfinder, start, goal)?;
    assert_eq!(solution.cost, Some(7.0));
    let unedited = Pathfinder::new(map, Algorithm::Bidirectional)?;
    assert_eq!(
        Searcher::default()
            .solve_between(&unedited, start, goal)?
            .cost,
        Some(4.0)
    );

    let field = DistanceField::new(pathfinder.maze(), &[goal])?;
    assert_eq!(field.cost(start), Some(7.0));
    assert_eq!(field.next_step(Point::new(3, 0)), Some(goal));
    let refusal = DistanceField::new(pathfinder.maze(), &[wall]).err();
    assert_eq!(refusal, Some(SearchError::NotOpen(wall)));
    Ok(())
}

#[test]
fn a_search_takes_a_heuristic_and_is_watched() -> TestResult {
    let maze: Maze = "board = ['S..G']".parse()?;
    let mut solver = Solver::new(&maze, Algorithm::AStar)?
        .with_heuristic(|from: Point, to: Point| f64::from(from.x.abs_diff(to.x)));
    let mut expanded: Vec<Point> = Vec::new();
    let mut last_reached: Option<(Point, f64, Option<Point>)> = None;
    let solution = solver.solve_watching(|event| match event {
        Event::Reached {
            point, g, parent, ..
        } => last_reached = Some((point, g, parent)),
        Event::Expanded { point, .. } => expanded.push(point),
        _ => assert!(![Event::Restarted, Event::Turned].contains(&event)),
    });
    assert_eq!(expanded, solution.path);
    assert_eq!(
        last_reached,
        Some((maze.goal(), 3.0, Some(Point::new(2, 0))))
    );
    Ok(())
}

#[test]
fn positions_are_set_up() -> TestResult {
    let centre = Point::new(2, 2);
    let mut game = Go::new(5, 0.5)?.with_rules(Rules::Japanese);
    game.set_up([(centre, Some(Color::Black))], Color::White)?;
    assert_eq!(game.rules(), Rules::Japanese);
    assert_eq!(game.to_play(), Color::White);
    let refusal: Result<(), MoveError> = game.check_move(go::Move::Place(centre));
    assert!(refusal.is_err());

    let mut any_game = AnyGame::from(TicTacToe::default());
    any_game.set_position("X---O---- X")?;
    assert_eq!(any_game.position_text(), "X---O---- X");
    let refusal: Result<(), SetupError> = any_game.set_position("nonsense");
    assert!(refusal.is_err());
    assert!(matches!(any_game, AnyGame::TicTacToe(_)));
    assert!(matches!(game.into(), AnyGame::Go(_)));
    assert!(matches!(Othello::default().into(), AnyGame::Othello(_)));
    assert!(matches!(
        Abalone::new(Layout::Belgian).into(),
        AnyGame::Abalone(_)
    ));
    Ok(())
}

#[test]
fn records_are_read_played_and_written() -> TestResult {
    let record = Record::from_sgf(include_bytes!("files/japanese.sgf"), 1_usize)?;
    assert_eq!(record.move_names().len(), 14);
    assert_eq!(record.player(Color::Black), Some("human".to_owned()));
    assert_eq!(record.position(1_usize).to_play(), Color::White);
    assert!(matches!(record.game(), AnyGame::Go(game) if game.rules() == Rules::Japanese));
    assert!(matches!(record.result(), Some(GameResult::Counted(_))));

    let winner = Color::White;
    let results = [
        (GameResult::Resignation { winner }, "W+R"),
        (GameResult::Forfeit { winner }, "W+F"),
        (GameResult::Timeout { winner }, "W+T"),
    ];
    for (result, text) in results {
        assert_eq!(result.winner(), Some(winner));
        assert_eq!(result.to_string(), text);
    }

    let mut record = Record::new(Go::new(5, 0.5)?);
    let first: AnyMove = record.game().parse_move("C3")?;
    record.play(first)?;
    assert!(record.play(first).is_err());
    assert!(
        RandomPlayer::new(1)
            .choose(record.game(), &Turn::default())?
            .choice
            .is_some()
    );
    let copy = Record::from_sgf(record.to_sgf().as_bytes(), 1)?;
    assert_eq!(copy.move_names().collect::<Vec<&str>>(), ["C3"]);
    Ok(())
}

/// A game of a user's own that wraps Go, and overrides the methods that 0.2.0 added.
#[derive(Clone)]
struct Wrapped(Go);

impl Game for Wrapped {
    type Move = go::Move;

    fn to_play(&self) -> Color {
        self.0.to_play()
    }

    fn legal_moves(&self, moves: &mut Vec<go::Move>) {
        self.0.legal_moves(moves);
    }

    fn play(&mut self, mv: go::Move) {
        self.0.play(mv);
    }

    fn final_score(&self) -> Option<f64> {
        self.0.final_score()
    }

    fn move_name(&self, mv: go::Move) -> String {
        self.0.move_name(mv)
    }

    fn check_move(&self, mv: go::Move) -> Result<(), MoveError> {
        self.0.check_move(mv)
    }
}

impl Evaluate for Wrapped {
    const CRITERIA: &'static [Criterion<Self>] = &[];

    fn key(&self) -> u64 {
        self.0.key()
    }

    fn knowledge(&self) -> Option<Knowledge<go::Move>> {
        self.0.knowledge()
    }
}

/// An agent of a user's own that has a view on the dead stones.
struct Passer;

impl Agent<Go> for Passer {
    fn choose(&mut self, _: &Go, _: &Turn<'_, Go>) -> Result<Decision<go::Move>, AgentError> {
        Ok(Decision::play(go::Move::Pass))
    }

    fn dead_stones(&mut self, _: &Go, _: &Turn<'_, Go>) -> Option<Vec<Point>> {
        Some(Vec::new())
    }
}

#[test]
fn agents_are_limited_watched_and_stopped() -> TestResult {
    let game = Go::new(5, 0.5)?;
    let minute = Duration::from_secs(60);
    let stop = AtomicBool::new(false);
    let watch = |_: Thinking| {};
    let turn = Turn::default()
        .with_time(minute)
        .with_stop(&stop)
        .with_progress(&watch);

    let mut neural = Neural::new(1_u64)
        .with_playouts(5_u32)
        .with_time(minute)
        .with_threads(1_usize);
    assert!(neural.choose(&game, &turn)?.choice.is_some());
    assert_eq!(Passer.dead_stones(&game, &turn), Some(Vec::new()));

    let decision = Mcts::new(1)
        .with_playouts(50)
        .choose(&Wrapped(game.clone()), &Turn::default())?;
    assert_eq!(decision.thinking.knowledge, Some("Go playouts"));
    let Candidate { is_bound, .. } = decision.thinking.best().ok_or("no move was searched")?;
    assert!(!is_bound);

    stop.store(true, Ordering::Relaxed);
    assert!(
        AlphaBeta::new(1)
            .with_depth(30)
            .choose(&game, &turn)?
            .choice
            .is_some()
    );
    Ok(())
}
