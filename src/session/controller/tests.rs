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
    let stone = Point::new(1, 1);
    let empty = Point::new(0, 0);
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
    let mut rng = random::seeded(2);
    let mut refusals = 0;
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

const FINISHED: &str = "(;SZ[5]RE[W+R];B[cc](;W[bb];B[dd];W[bd])(;W[db];B[bb]))";
const PROBLEM: &str = "(;SZ[9]AW[ab:db][da]AB[ac:ec][eb][ea](;B[ba];W[aa];B[ca])(;B[aa];W[ba]))";

fn reading(sgf: &str, moves: usize) -> Controller {
    let mut controller = seated(sgf, [Seat::Person; 2]);
    controller.open_at(moves);
    controller
}

fn saved(controller: &Controller) -> String {
    controller.record_to_save().to_sgf().replace('\n', "")
}

#[test]
fn trial_moves_are_not_saved_and_undo_brings_the_record_back() {
    for start in [0, 2, 4] {
        let mut controller = reading(FINISHED, start);
        let before = controller.record().to_sgf();
        let events = play(&mut controller, "A1 A2");
        assert!(events.contains(&Event::LeftRecord(Departure::Trial)));
        assert_eq!(controller.moves_shown(), start + 2);
        assert_eq!(controller.record_to_save().to_sgf(), before);

        controller.apply(Command::Undo).unwrap();
        controller.apply(Command::Undo).unwrap();
        assert_eq!(controller.record().to_sgf(), before);
        assert_eq!(controller.moves_shown(), start);
        assert_eq!(controller.moves_played(), 4);
        assert!(controller.is_browsing());
    }
}

#[test]
fn trial_moves_that_are_asked_for_become_the_main_line() {
    for command in [Command::KeepTrial, Command::PlayOn, Command::Resign] {
        let mut controller = reading(FINISHED, 2);
        play(&mut controller, "A1");
        controller.apply(command).unwrap();
        let sgf = saved(&controller);
        assert!(
            sgf.contains(";W[bb](;B[ae])(;B[dd];W[bd]C[The recorded result here was W+R.])"),
            "{sgf}"
        );
    }
}

#[test]
fn a_move_from_an_earlier_position_against_an_engine_is_saved_and_can_be_undone() {
    let mut controller = seated(FINISHED, [Seat::Person, Seat::Engine]);
    let before = saved(&controller);
    controller.apply(Command::Step(Step::To(1))).unwrap();
    let for_the_engine = Command::PlayNamed("A1".to_owned());
    assert_eq!(controller.apply(for_the_engine), Err(Refusal::EnginesTurn));

    controller.apply(Command::Step(Step::By(1))).unwrap();
    play(&mut controller, "A1");
    let reply = Decision::play(controller.game().parse_move("A2").unwrap());
    controller.apply(Command::Decide(Box::new(reply))).unwrap();
    assert!(saved(&controller).contains("(;B[ae];W[ad]"));
    controller.apply(Command::Undo).unwrap();
    assert_eq!(saved(&controller), before);
}

#[test]
fn a_wrong_try_never_comes_before_the_solution_of_a_problem() {
    let mut controller = reading(PROBLEM, 0);
    let before = saved(&controller);
    let wrong = Event::LeftRecord(Departure::WrongAnswer("J1".to_owned()));
    for way_back in [Command::Undo, Command::Step(Step::By(-1))] {
        assert!(play(&mut controller, "J1").contains(&wrong));
        assert_eq!(saved(&controller), before);
        controller.apply(way_back).unwrap();
        assert_eq!(controller.record().variations(0).len(), 2);
    }

    play(&mut controller, "A9 J1");
    controller.apply(Command::KeepTrial).unwrap();
    let sgf = saved(&controller);
    assert!(
        sgf.ends_with("(;B[ba];W[aa];B[ca])(;B[aa];W[ba];B[ii]))"),
        "{sgf}"
    );

    let mut controller = reading(PROBLEM, 0);
    play(&mut controller, "J1");
    controller.apply(Command::PlayOn).unwrap();
    assert!(saved(&controller).ends_with("(;B[aa];W[ba])(;B[ii]))"));
}

#[test]
fn playing_a_move_that_the_record_has_adds_no_branch() {
    let before = saved(&reading(FINISHED, 0));
    for commands in [
        vec![Command::Step(Step::To(1))],
        vec![Command::Step(Step::To(1)), Command::PlayOn],
        vec![Command::Undo, Command::Undo, Command::Undo],
    ] {
        for moves in ["B4 D2", "D4 B4"] {
            let mut controller = seated(FINISHED, [Seat::Person; 2]);
            for command in &commands {
                controller.apply(command.clone()).unwrap();
            }
            play(&mut controller, moves);
            assert_eq!(controller.moves_shown(), 3);
            assert_eq!(saved(&controller), before);
        }
    }
}

#[test]
fn looking_at_an_old_line_leaves_the_result_of_a_game_in_its_file() {
    let mut controller = seated("(;SZ[5];B[cc];W[bb])", [Seat::Person; 2]);
    controller.apply(Command::Undo).unwrap();
    play(&mut controller, "A1");
    controller.apply(Command::Resign).unwrap();
    let before = saved(&controller);
    assert!(before.contains("RE[W+R]"));
    controller.apply(Command::Step(Step::To(1))).unwrap();
    controller.apply(Command::Step(Step::Into(0))).unwrap();
    assert_eq!(saved(&controller), before);
}

#[test]
fn corrections_to_a_count_are_saved_before_and_after_it_is_accepted() {
    // White has two separate stones in Black's corner. With one alive, the other lies in no territory.
    let sgf = "(;SZ[7]KM[0.5]PB[a]AB[ea:eg][ad:dd][bf]AW[fa:fg][gc][ge][aa][cb];B[];W[])";
    let mut controller = seated(sgf, [Seat::Person; 2]);
    controller
        .apply(Command::SetDead(vec![Point::new(0, 0)]))
        .unwrap();
    let corrected = controller.count().unwrap();
    assert_eq!(corrected.owners[Point::new(0, 0)], None);
    for _ in 0..2 {
        let again = seated(&saved(&controller), [Seat::Person; 2]);
        assert_eq!(again.count().as_ref(), Some(&corrected));
        assert_eq!(again.record().final_count().unwrap().0, corrected);
        let _ = controller.apply(Command::Accept);
    }
}

#[test]
fn no_steps_tries_or_undos_change_a_record_that_is_being_read() {
    let mut rng = random::seeded(5);
    for sgf in [FINISHED, PROBLEM].into_iter().cycle().take(20) {
        let mut controller = reading(sgf, 0);
        let before = saved(&controller);
        for _ in 0..200 {
            let position = controller.record().position(controller.moves_shown());
            let mut moves = position.moves();
            moves.retain(|&mv| Some(mv) != position.pass());
            let command = match (random::below(&mut rng, 8), random::pick(&mut rng, &moves)) {
                (0, _) => Command::Step(Step::By(1)),
                (1, _) => Command::Step(Step::By(-2)),
                (2, _) => Command::Step(Step::Into(0)),
                (3, _) => Command::Step(Step::Into(1)),
                (4..7, Some(mv)) => Command::Play(mv),
                _ => Command::Undo,
            };
            let _ = controller.apply(command);
            assert!(controller.moves_shown() <= controller.moves_played());
            assert_eq!(saved(&controller), before);
        }
    }
}
