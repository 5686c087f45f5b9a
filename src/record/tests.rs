use super::*;
use crate::game::go::Go;

fn load(text: &str) -> Record {
    Source::read(text.as_bytes()).unwrap().record().unwrap()
}

fn play(record: &mut Record, name: &str) {
    record
        .play(record.game().parse_move(name).unwrap())
        .unwrap();
}

fn saved(record: &Record) -> String {
    record.to_sgf().replace('\n', "").replace("CA[UTF-8]", "")
}

#[test]
fn komi_is_read_as_its_writers_meant_it() {
    for (text, komi) in [
        ("", 0.0),
        ("375", 7.5),
        ("550", 5.5),
        ("375.0", 375.0),
        ("6,5", 6.5),
        ("-59.5", -59.5),
        ("7", 7.0),
    ] {
        assert_eq!(
            load(&format!("(;KM[{text}])")).game().komi_if_any(),
            Some(komi),
            "{text}"
        );
    }
}

#[test]
fn moves_that_other_rules_allow_are_replayed() {
    assert_eq!(load("(;;B[];W[];B[aa])").game().lead_in_area(), 361);
    let suicide = load("(;SZ[3]AW[ac][bb][ca];B[aa];B[ab];B[ba])");
    assert_eq!(suicide.game().lead_in_area(), -9);
    let repetition = load("(;SZ[2];B[ab];W[ba];B[aa];W[bb];B[ab];W[aa];B[ab])");
    assert_eq!(repetition.game().stones(), repetition.position(1).stones());
}

#[test]
fn a_move_on_an_occupied_point_gives_its_number() {
    let error = Source::read(b"(;SZ[9];B[aa];W[]\n;B[aa])")
        .unwrap()
        .record()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("line 2, column 2: move 3: A9 is occupied"),
        "{error}"
    );
}

#[test]
fn playing_on_keeps_everything_that_was_there() {
    let mut record = load("(;SZ[9]XX[y]RE[W+R](;B[aa]C[hi];W[bb])(;B[cc]))(;C[other])");
    record.truncate(1);
    assert!(saved(&record).contains("RE[W+R]"));
    play(&mut record, "E5");
    play(&mut record, "D4");
    record.truncate(2);
    let expected = "(;SZ[9]XX[y](;B[aa]C[hi](;W[ee])(;W[bb]C[The recorded result here was W+R.]))(;B[cc]))(;C[other])";
    assert_eq!(saved(&record), expected);
}

#[test]
fn names_and_comments_can_be_read() {
    let record = load("(;SZ[9]PW[Bea]C[Start];B[aa]N[Corner]C[Odd];C[Very odd];W[bb])");
    assert_eq!(record.player(Color::White).as_deref(), Some("Bea"));
    assert_eq!(record.comments(0), ["Start"]);
    assert_eq!(record.comments(1), ["Corner", "Odd", "Very odd"]);
    assert!(record.comments(2).is_empty() && record.comments(99).is_empty());
}

#[test]
fn any_choice_of_dead_stones_is_counted_the_same_after_saving() {
    let mut rng = crate::util::random::seeded(3);
    for rules in ["Tromp-Taylor", "Japanese"].into_iter().cycle().take(200) {
        let mut record = load(&format!("(;SZ[5]KM[0.5]RU[{rules}])"));
        for _ in 0..2 + crate::util::random::below(&mut rng, 16) {
            let mut moves = record.game().moves();
            moves.retain(|&mv| Some(mv) != record.game().pass());
            let mv = crate::util::random::pick(&mut rng, &moves).unwrap();
            record.play(mv).unwrap();
        }
        let game = record.game().clone();
        let points: Vec<Point> = game.board_size().points().collect();
        let chain = game.chain_at(crate::util::random::pick(&mut rng, &points).unwrap());
        let count = game.count(chain);
        record.mark_count(&count);

        let sgf = record.to_sgf();
        let again = load(&sgf).marked_count().expect(&sgf);
        assert_eq!(again.lead(), count.lead(), "{sgf}");
        assert_eq!(again.dead.len(), count.dead.len(), "{sgf}");
    }
}

#[test]
fn a_handicap_game_comes_back_as_it_was() {
    let setup = Setup {
        handicap: Some(3),
        ..Setup::default()
    };
    let record = Record::new(Go::start(&setup).unwrap());
    let again = load(&record.to_sgf());
    assert!(saved(&record).contains("HA[3]"));
    assert_eq!(
        (again.game().to_play(), again.game().komi_if_any()),
        (Color::White, Some(0.5))
    );
    assert_eq!(again.game().stones(), record.game().stones());
}

#[test]
fn setup_in_mid_game_restarts_the_history() {
    let record = load("(;SZ[5];B[aa];AE[aa]AW[bb];W[cc])");
    assert_eq!(record.history().moves.len(), 1);
    assert_eq!(record.history().start.lead_in_area(), -25);
}

#[test]
fn fuzzed_records_are_refused_or_replay_the_same_after_saving() {
    let pieces = [
        ";B[aa]",
        ";W[ba]",
        ";W[ab]",
        ";B[bb]",
        ";B[]",
        ";W[tt]",
        ";B[zz]",
        "AB[aa:bc]",
        "AW[cc]",
        "AE[aa]",
        "PL[W]",
        "HA[2]",
        "KM[375]",
        "SZ[3]",
        "(;",
        ")",
    ];
    let mut rng = crate::util::random::seeded(8);
    let mut replayed = 0;
    for _ in 0..3000 {
        let middle: String = (0..8)
            .filter_map(|_| crate::util::random::pick(&mut rng, &pieces))
            .collect();
        let Ok(record) =
            Source::read(format!("(;{middle})").as_bytes()).and_then(|source| source.record())
        else {
            continue;
        };
        let again = load(&record.to_sgf());
        for moves in 0..=record.entries().len() {
            assert_eq!(
                again.position(moves).position_text(),
                record.position(moves).position_text(),
                "{middle}"
            );
        }
        replayed += 1;
    }
    assert!(replayed > 300);
}

#[test]
fn a_finished_game_is_counted_by_its_territory_marks() {
    let game = "(;SZ[3]KM[0.5];B[bb];W[aa];B[];W[]";
    let result = |marks: &str| load(&format!("{game}{marks})")).result();
    assert_eq!(result(""), Some(GameResult::Counted(-0.5)));
    assert_eq!(
        result("TB[aa:ca][ab][cb][ac:cc]"),
        Some(GameResult::Counted(8.5))
    );
}
