//! Reviews of a record.

use gomaze::board::Color;
use gomaze::game::{Game, go::Go, tictactoe::TicTacToe};
use gomaze::record::Record;
use gomaze::review::{Review, ReviewError};

fn review(record: &Record, spelling: &str) -> Result<Review, ReviewError> {
    Review::new(record, &spelling.parse().unwrap(), 1)
}

#[test]
fn the_losing_move_of_a_solved_game_is_its_only_mistake() {
    let mut record = Record::new(TicTacToe::default());
    for name in ["B2", "B1"] {
        record
            .play(record.game().parse_move(name).unwrap())
            .unwrap();
    }
    let review = review(&record, "alphabeta:depth=9").unwrap();
    assert_eq!(review.moves().len(), 2);
    assert_eq!(review.moves()[0].loss, 0.0);
    let [mistake] = review.mistakes(None)[..] else {
        panic!("expected one mistake in {review:?}");
    };
    assert_eq!((mistake.number, mistake.color), (2, Color::White));
    assert!(["A1", "A3", "C1", "C3"].contains(&mistake.best()));
    assert!(review.mistakes(Some(Color::Black)).is_empty());
}

#[test]
fn the_network_counts_a_loss_in_points() {
    let record = Record::from_sgf(b"(;SZ[9]KM[7.5];B[ee];W[aa];B[cc])", 1).unwrap();
    let review = review(&record, "neural:playouts=10").unwrap();
    assert!(review.is_win_rate());
    let worst = review.mistakes(None)[0];
    assert_eq!(worst.played, "A9");
    assert!(worst.points_lost.unwrap() > 3.0);
}

#[test]
fn an_engine_without_scores_is_an_error_and_an_empty_record_is_not() {
    let record = Record::from_sgf(b"(;SZ[9];B[ee])", 1).unwrap();
    let error = review(&record, "random").unwrap_err();
    assert!(error.to_string().contains("gives no scores"));
    let empty = Record::new(Go::new(9, 7.5).unwrap());
    assert!(review(&empty, "club").unwrap().moves().is_empty());
}
