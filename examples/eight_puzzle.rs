//! The 8-puzzle as a search problem, with the textbook's two heuristics.
//!
//! Run it with `cargo run --release --example eight_puzzle`.

use gomaze::search::problem::{self, Problem};
use gomaze::search::{Algorithm, SearchError};

/// The tile in each square, row by row. 0 is the gap, and the goal has tile `n` in square `n`.
type Tiles = [u8; 9];

struct Puzzle {
    start: Tiles,
    /// At least how many moves a tile needs, from its square and its home.
    moves_needed: fn(usize, usize) -> usize,
}

fn misplaced(square: usize, home: usize) -> usize {
    usize::from(square != home)
}

fn manhattan(square: usize, home: usize) -> usize {
    (square % 3).abs_diff(home % 3) + (square / 3).abs_diff(home / 3)
}

impl Problem for Puzzle {
    type State = Tiles;

    fn start(&self) -> Tiles {
        self.start
    }

    fn successors(&self, tiles: &Tiles) -> impl IntoIterator<Item = (Tiles, f64)> {
        let gap = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        let beside = (0..9).filter(move |&square| manhattan(square, gap) == 1);
        beside.map(move |square| {
            let mut next = *tiles;
            next.swap(square, gap);
            (next, 1.0)
        })
    }

    fn is_goal(&self, tiles: &Tiles) -> bool {
        tiles.is_sorted()
    }

    fn heuristic(&self, tiles: &Tiles) -> f64 {
        let placed = tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let moves = placed.map(|(square, &tile)| (self.moves_needed)(square, tile.into()));
        moves.sum::<usize>() as f64
    }
}

/// The instance in Russell and Norvig's textbook, which takes 26 moves.
const START: Tiles = [7, 2, 4, 5, 0, 6, 8, 3, 1];

fn main() -> Result<(), SearchError> {
    println!("Algorithm  Heuristic  Moves  Iterations");
    for (algorithm, heuristic, moves_needed) in [
        (Algorithm::Bfs, "-", misplaced as fn(usize, usize) -> usize),
        (Algorithm::AStar, "misplaced", misplaced),
        (Algorithm::AStar, "manhattan", manhattan),
        (Algorithm::IdaStar, "manhattan", manhattan),
        (Algorithm::Greedy, "manhattan", manhattan),
    ] {
        let puzzle = Puzzle {
            start: START,
            moves_needed,
        };
        let found = problem::solve(&puzzle, algorithm)?;
        let moves = found.path.len().saturating_sub(1);
        println!(
            "{:<11}{heuristic:<11}{moves:>5}{:>12}",
            algorithm.name(),
            found.iterations
        );
    }
    Ok(())
}

#[test]
fn the_published_counts_hold() {
    let solve = |start| {
        problem::solve(
            &Puzzle {
                start,
                moves_needed: manhattan,
            },
            Algorithm::AStar,
        )
        .unwrap()
    };
    assert_eq!(solve(START).cost, Some(26.0));
    // With two tiles swapped there is no solution, and half of the 9! states can be reached.
    let swapped = solve([0, 2, 1, 3, 4, 5, 6, 7, 8]);
    assert_eq!((swapped.cost, swapped.iterations), (None, 181_440));
}
