use super::analysis::mean_lead;
use super::*;
use crate::agent::Candidate;

fn row(score: f64, positions: u64) -> Candidate {
    Candidate {
        score,
        positions,
        ..Candidate::default()
    }
}

#[test]
fn a_lead_is_the_mean_by_visits_and_a_blunder_does_not_drag_it_down() {
    assert_eq!(mean_lead(&[row(10.0, 75), row(8.0, 25)]), Some(9.5));
    assert_eq!(mean_lead(&[row(10.0, 75), row(-90.0, 25)]), Some(9.0));
    assert_eq!(mean_lead(&[row(10.0, 0)]), Some(10.0));
}

/// The numbers of the moves that are listed as mistakes. Each move is given as its number, the
/// better move and the points lost.
fn listed(moves: &[(usize, &str, f64)]) -> Vec<usize> {
    let reviewed = |&(number, best, points): &(usize, &str, f64)| MoveReview {
        number,
        color: if number % 2 == 1 {
            Color::Black
        } else {
            Color::White
        },
        played: "A1".to_owned(),
        best_line: vec![best.to_owned()],
        score: 0.0,
        loss: 0.0,
        lead: Some(0.0),
        points_lost: Some(points),
        reasons: Vec::new(),
        punishment: Vec::new(),
        reply_line: Vec::new(),
        change_of_outcome: None,
        is_whole_ladder: false,
    };
    let review = Review {
        moves: moves.iter().map(reviewed).collect(),
        is_win_rate: true,
        noise: 3.0,
    };
    review
        .stories(None)
        .iter()
        .map(|mistake| mistake.first.number)
        .collect()
}

#[test]
fn a_lasting_oversight_is_listed_once_for_each_player() {
    let moves = [
        (1, "L4", 10.0),
        (2, "L4", 11.0),
        (3, "L4", 12.0),
        (4, "L4", 9.0),
        (7, "L4", 13.0),
    ];
    assert_eq!(listed(&moves), [2, 1]);
}

#[test]
fn a_mistake_is_new_if_it_is_elsewhere_or_much_later_or_much_bigger() {
    assert_eq!(listed(&[(1, "L4", 10.0), (3, "C3", 9.0)]), [1, 3]);
    assert_eq!(listed(&[(1, "L4", 10.0), (7, "L4", 9.0)]), [1, 7]);
    assert_eq!(listed(&[(1, "L4", 10.0), (3, "L4", 30.0)]), [3, 1]);
    assert_eq!(listed(&[(1, "L4", 2.9), (3, "L4", 4.0)]), [3]);
}
