use super::*;
use crate::game::{GameKind, Setup};
use crate::util::random;

fn seated(sgf: &str, seats: [Seat; 2]) -> Controller {
    Controller::new(Record::from_sgf(sgf.as_bytes(), 1).unwrap(), seats)
}

fn play(controller: &mut Controller, names: &str) -> Vec<Event> {
    for name in names.split(' ') {
        controller
            .apply(Command::PlayNamed(name.to_owned()))
            .unwrap();
    }
    controller.take_events()
}

#[test]
fn a_blocked_side_passes_by_itself_unless_it_is_an_engine() {
    for (black, moves) in [(Seat::Person, 9), (Seat::Remote, 9), (Seat::Engine, 8)] {
        let mut controller = seated(
            "(;GM[2];B[dc];W[cc];B[bc];W[bb];B[fe];W[ac];B[aa])",
            [black, Seat::Person],
        );
        let events = play(&mut controller, "c1");
        assert_eq!(controller.record().entries().len(), moves);
        assert_eq!(
            events.last(),
            Some(&Event::Moved {
                index: moves - 1,
                is_forced: moves == 9
            })
        );
        controller.apply(Command::Undo).unwrap();
        assert_eq!(controller.record().entries().len(), 7);
    }
}

#[test]
fn people_agree_on_the_dead_and_programs_count_the_board_as_it_stands() {
    let sgf = "(;SZ[7]KM[0.5]AB[ea:eg][ca:cc][ad:dd][de:dg][bf]AW[fa:fg][gc][ge][bb])";
    let mut programs = seated(sgf, [Seat::Remote; 2]);
    let ended = Event::Ended {
        result: GameResult::Counted(13.5),
        comment: String::new(),
    };
    assert_eq!(play(&mut programs, "pass pass").last(), Some(&ended));

    let mut people = seated(sgf, [Seat::Person; 2]);
    assert_eq!(people.apply(Command::Accept), Err(Refusal::NotCounting));
    assert_eq!(
        play(&mut people, "pass pass").last(),
        Some(&Event::CountProposed)
    );
    assert_eq!(people.count().unwrap().lead(), 20.5);
    let (stone, empty) = (Point::new(1, 1), Point::new(0, 0));
    assert_eq!(
        people.apply(Command::ToggleDead(vec![stone, empty])),
        Err(Refusal::NoStone(empty))
    );
    people.apply(Command::ToggleDead(vec![stone])).unwrap();
    people.apply(Command::Accept).unwrap();
    assert_eq!(people.take_events(), [Event::CountChanged, ended]);
}

#[test]
fn a_record_has_no_result_until_the_count_is_accepted() {
    let mut people = seated("(;SZ[3]KM[0.5];B[bb];W[aa])", [Seat::Person; 2]);
    play(&mut people, "pass pass");
    assert!(!people.record().to_sgf().contains("RE["));
    people.apply(Command::Accept).unwrap();
    let accepted = people.record().to_sgf();
    assert!(accepted.contains("RE[B+8.5]"), "{accepted}");

    let mut again = seated(&accepted, [Seat::Person; 2]);
    again.apply(Command::Accept).unwrap();
    assert!(
        !again.record().to_sgf().contains("C["),
        "the result has not changed"
    );
}

#[test]
fn undo_takes_back_a_resignation_and_no_move() {
    let mut controller = seated("(;SZ[5];B[cc];W[bb])", [Seat::Person, Seat::Engine]);
    let before = controller.record().to_sgf();
    controller.apply(Command::Resign).unwrap();
    controller.apply(Command::Undo).unwrap();
    assert_eq!(
        controller.stage(),
        Stage::ToMove(Color::Black, Seat::Person)
    );
    assert_eq!(
        (
            controller.record().entries().len(),
            controller.record().to_sgf()
        ),
        (2, before)
    );
}

#[test]
fn programs_that_never_pass_are_stopped() {
    let mut controller = seated("(;SZ[3])", [Seat::Engine; 2]);
    let corner = controller.game().parse_move("A1").unwrap();
    controller.program_moves = controller.game().move_limit().unwrap() - 1;
    controller
        .apply(Command::Decide(Box::new(Decision::play(corner))))
        .unwrap();
    assert_eq!(controller.stage(), Stage::Over(GameResult::Counted(9.0)));
}

#[test]
fn after_any_commands_the_record_replays_and_a_refusal_has_changed_nothing() {
    let (mut rng, mut refusals) = (random::seeded(2), 0);
    for &kind in GameKind::ALL.iter().cycle().take(24) {
        let start = kind
            .start(&Setup {
                size: Some(3),
                ..Setup::default()
            })
            .unwrap();
        let seat = |_| random::pick(&mut rng, &[Seat::Person, Seat::Engine, Seat::Remote]).unwrap();
        let mut controller = Controller::new(Record::new(start), [(); 2].map(seat));
        for _ in 0..150 {
            let mv = random::pick(&mut rng, &controller.game().moves());
            let command = match (random::below(&mut rng, 24), mv) {
                (0, _) => Command::Undo,
                (1, _) => Command::Resign,
                (2, _) => Command::Accept,
                (3, _) => Command::Resume,
                (4, _) => Command::ToggleDead(vec![Point::new(1, 1)]),
                (5..14, Some(mv)) => Command::Play(mv),
                (14.., Some(mv)) => Command::Decide(Box::new(Decision::play(mv))),
                _ => Command::PlayNamed("pass".to_owned()),
            };
            let before = controller.record().to_sgf();
            controller.take_events();
            let is_refused = controller.apply(command).is_err();
            assert_eq!(controller.take_events().is_empty(), is_refused);
            let after = controller.record().to_sgf();
            assert!(!is_refused || after == before);
            let again = Record::from_sgf(after.as_bytes(), 1).unwrap();
            assert_eq!(again.game().stones(), controller.game().stones());
            refusals += usize::from(is_refused);
        }
    }
    assert!((500..3000).contains(&refusals), "{refusals}");
}
