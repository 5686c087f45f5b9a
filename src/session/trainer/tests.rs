use super::*;
use crate::game::Game;
use crate::session::{Choice, Command, Controller, Event, Refusal, Step};
use crate::util::random;

const BULKY_FIVE: &str = "SZ[7]AB[ea][eb][dc][ec][ad:dd]AW[da][cb][db][ac:cc]";

fn training(sgf: &str) -> Controller {
    let problem = Record::from_sgf(sgf.as_bytes(), 1).unwrap();
    Controller::training(problem, Tally::default())
}

/// Carries out a command, and gives the trainer's report on it.
fn report(controller: &mut Controller, command: Command, positions: u64) -> Option<Report> {
    controller.apply(command).ok()?;
    let finding = controller.inquiry()?.with_max_positions(positions).run();
    controller.conclude(finding);
    let mut events = controller.take_events().into_iter();
    events.find_map(|event| match event {
        Event::Reported(report) => Some(report),
        _ => None,
    })
}

fn named(name: &str) -> Command {
    Command::PlayNamed(name.to_owned())
}

#[test]
fn a_solver_that_runs_out_gives_no_verdict_and_calls_its_hint_a_guess() {
    let mut controller = training("(;SZ[19]AB[ha:he][ae:ge]AW[ga:gd][bd:fd])");
    let verdict = report(&mut controller, named("C18"), 1);
    assert!(matches!(
        verdict,
        Some(Report::Try(_, Verdict::CannotTell(Doubt::OutOfTime)))
    ));
    assert_eq!(controller.trainer().unwrap().tally.tried(), 0);
    let hint = report(&mut controller, Command::Hint, 1);
    assert!(matches!(hint, Some(Report::Hint(Advice::Guess(_)))));
}

#[test]
fn a_proof_that_misses_the_files_answer_judges_nothing() {
    let mut controller = training(&format!("(;{BULKY_FIVE};B[gg]TE[1])"));
    assert!(matches!(
        report(&mut controller, named("A7"), 100_000),
        Some(Report::Try(
            _,
            Verdict::CannotTell(Doubt::DisagreesWithFile)
        ))
    ));
}

#[test]
fn commands_wait_for_the_verdict() {
    let mut controller = training(&format!("(;{BULKY_FIVE})"));
    controller.apply(named("B7")).unwrap();
    assert_eq!(controller.apply(Command::Undo), Err(Refusal::SolverAtWork));
}

#[test]
fn following_the_hints_solves_every_built_in_problem() {
    let mut controller = Controller::training(practice_problem(1).unwrap(), Tally::default());
    let (_, games) = controller.record().place_in_file();
    for number in 1..=games {
        let choice = Choice::Number(number);
        controller.apply(Command::ChooseProblem(choice)).unwrap();
        while let Some(hint) = report(&mut controller, Command::Hint, 1) {
            let mv = hint.hinted_move().expect("the file has an answer");
            let verdict = report(&mut controller, Command::Play(mv), 1);
            assert!(
                matches!(
                    verdict,
                    Some(Report::Try(_, Verdict::Right(_) | Verdict::Solved(_)))
                ),
                "problem {number}: {verdict:?}"
            );
        }
    }
    let tally = &controller.trainer().unwrap().tally;
    assert_eq!((tally.solved(), tally.solved_at_once()), (games, 0));
}

#[test]
fn no_command_changes_the_problem_that_is_saved() {
    let mut rng = random::seeded(3);
    let tree = "(;B[ba];W[bb];B[ab]C[Correct])(;B[aa];W[ba]WV[])(;B[bb])";
    for tree in ["", tree] {
        let mut controller = training(&format!("(;{BULKY_FIVE}{tree})"));
        let before = controller.record().to_sgf();
        for _ in 0..300 {
            let position = controller.record().position(controller.moves_shown());
            let points = ["A7", "B7", "C7", "A6", "B6", "G1", "pass"];
            let name = random::pick(&mut rng, &points).unwrap();
            let command = match random::below(&mut rng, 14) {
                0 => Command::Step(Step::By(1)),
                1 => Command::Step(Step::By(-1)),
                2 => Command::Step(Step::Into(1)),
                3 => Command::Undo,
                4 => Command::Retry,
                5 => Command::Resign,
                6 => Command::Hint,
                7 => Command::KeepTrial,
                _ => named(name),
            };
            if let Some(Report::Try(..)) = report(&mut controller, command, 2000) {
                assert_eq!(
                    position.to_play(),
                    controller.record().position(0).to_play()
                );
                assert!(controller.training_step().is_some());
            }
            assert_eq!(controller.record_to_save().to_sgf(), before);
        }
    }
}
