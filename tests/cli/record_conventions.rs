//! What servers, collections and other programs mean by their records.

use serde_json::{Value, json};

use crate::{Scratch, gomaze};

/// Black has 15 points of area and White 10.
const WALLS: &str = ";B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd];B[ce];W[de];B[];W[]";

/// The report on a record, and the warnings.
fn score(flags: &str, record: &str) -> (Value, String) {
    let run = gomaze(&format!("score - --json {flags}"), record);
    (run.exits(0).json().remove(0), run.stderr)
}

#[test]
fn foxs_komi_of_50_is_half_a_point() {
    let sgf = "(;SZ[9]AP[foxwq]KM[50]RU[Japanese]AB[ea:ei]AW[fa:fi];B[];W[])";
    let (report, warnings) = score("", sgf);
    assert_eq!(report["result"], "B+8.5");
    assert!(warnings.contains("KM[50]") && warnings.contains("komi is 0.5"));
}

#[test]
fn komi_is_converted_to_points_with_a_warning() {
    for (root, komi) in [
        ("AP[GNU Go:3.8]AP[foxwq]KM[50]", 0.5),
        ("AP[foxwq]KM[275]", 5.5),
        ("AP[foxwq]KM[325]", 6.5),
        ("AP[foxwq]KM[350]", 7.0),
        ("AP[foxwq]KM[375]", 7.5),
        ("AP[foxwq]KM[550]", 5.5),
        ("AP[foxwq]KM[650]", 6.5),
        ("AP[foxwq]KM[700]", 7.0),
        ("AP[foxwq]KM[750]", 7.5),
        ("KM[350]", 7.0),
        ("US[GoGoD95]RU[Chinese]KM[3.75]", 7.5),
        ("US[GoGoD95]KM[2.75]", 5.5),
        ("RU[Chinese]KM[3.25]", 6.5),
    ] {
        let (report, warnings) = score("", &format!("(;SZ[5]{root}{WALLS})"));
        assert_eq!(report["komi"].as_f64(), Some(komi), "{root}");
        assert_eq!(
            report["result"],
            format!(
                "{}+{}",
                if komi < 5.0 { 'B' } else { 'W' },
                (5.0 - komi).abs()
            )
        );
        assert!(warnings.contains(&format!("komi is {komi}\n")), "{root}");
    }
    let (report, warnings) = score("", "(;KM[3.75])");
    assert_eq!(report["komi"], 3.75);
    assert!(warnings.contains("write KM[7.5]"), "{warnings}");
}

#[test]
fn a_komi_in_points_is_left_alone() {
    for (root, komi) in [
        ("AP[gomaze:0.1.0]RU[Chinese]KM[3.75]", 3.75),
        ("AP[gomaze:0.2.0]RU[Chinese]KM[3.75]", 3.75),
        ("AP[gomaze:0.2.0]KM[50]", 50.0),
        ("AP[gomaze:0.2.0]KM[350.0]", 350.0),
        ("KM[50]", 50.0),
        ("AP[foxwq]KM[0]", 0.0),
        ("AP[foxwq]KM[7]", 7.0),
        ("US[GoGoD95]RU[Chinese]KM[7.5]", 7.5),
        ("RU[Chinese]KM[6.75]", 6.75),
    ] {
        let (report, warnings) = score("", &format!("(;{root})"));
        assert_eq!(report["komi"].as_f64(), Some(komi), "{root}");
        assert_eq!(warnings, "", "{root}");
    }
}

#[test]
fn a_komi_survives_other_rules_and_saving() {
    let scratch = Scratch::new();
    let saved = scratch.path("saved.sgf");
    for (from, to, komi) in [("Chinese", "japanese", 7.5), ("Japanese", "chinese", 3.75)] {
        let file = scratch.write("a.sgf", format!("(;SZ[5]RU[{from}]KM[3.75];B[aa])"));
        let play = format!("play --black human --white human --load {file} --save {saved}");
        let run = gomaze(&format!("{play} --rules {to}"), "C3\n");
        run.exits(0).says(&format!("komi {komi}"));
        assert!(run.stderr.contains("KM[3.75] is taken to be in"));
        assert_eq!(score("", &scratch.read("saved.sgf")).0["komi"], komi);
    }
    let file = scratch.write("a.sgf", "(;SZ[5]US[GoGoD95]KM[7.5])");
    gomaze(
        "gtp",
        format!("loadsgf {file}\nkomi 3.75\nprintsgf {saved}\n"),
    )
    .exits(0);
    assert_eq!(score("", &scratch.read("saved.sgf")).0["komi"], 3.75);
}

#[test]
fn katagos_territory_rules_count_territory() {
    let sgf = "(;SZ[9]KM[6.5]RU[koSIMPLEscoreTERRITORYtaxSEKIsui0]
        AB[ea:ei][ch][dh][ai:di]AW[fa:fi];B[];W[])";
    let (report, warnings) = score("", sgf);
    assert_eq!([&report["rules"], &report["result"]], ["japanese", "W+3.5"]);
    assert_eq!(warnings, "");
}

#[test]
fn katagos_options_choose_the_nearest_rules() {
    for (options, rules, is_exact) in [
        ("koPOSITIONALscoreAREAsui1", "area", true),
        ("koSITUATIONALscoreAREAtaxNONEsui0", "area", true),
        ("koSIMPLEscoreAREAtaxNONEsui0whbNfpok1", "chinese", true),
        ("koSIMPLEscoreAREAtaxNONEsui0whbN-1", "aga", true),
        (
            r#"{"ko":"SIMPLE","scoring":"AREA","whiteHandicapBonus":"N"}"#,
            "chinese",
            true,
        ),
        ("koSIMPLEscoreAREAtaxALLsui0", "area", false),
        ("koSIMPLEscoreAREAtaxNONEsui0button1", "area", false),
        ("koSIMPLEscoreTERRITORYtaxNONEsui0", "japanese", false),
    ] {
        let (report, warnings) = score("", &format!("(;RU[{options}])"));
        assert_eq!(report["rules"], rules, "{options}");
        assert_eq!(
            warnings.contains("cannot count exactly"),
            !is_exact,
            "{options}"
        );
    }
}

#[test]
fn blacks_opening_moves_in_a_row_are_a_handicap() {
    let rest = ";W[de];B[ce];W[dd];B[cd];W[dc];B[cc];W[db];B[cb];W[da];B[ca];W[];B[]";
    for (root, opening, result, is_inferred) in [
        ("RU[Chinese]", ";B[bd];B[bb]", "B+2.5", true),
        ("RU[AGA]", ";B[bd];B[bb];B[aa]", "B+2.5", true),
        ("RU[Tromp-Taylor]", ";B[bd];B[bb]", "B+4.5", true),
        ("RU[Chinese]HA[2]", ";B[bd];B[bb]", "B+2.5", false),
        ("RU[Chinese]", ";B[bd]", "B+4.5", false),
        ("RU[Chinese]", ";B[bd];W[];B[bb]", "B+4.5", false),
        ("RU[Chinese]", ";B[bd];B[bb];W[ec]", "B+4.5", false),
    ] {
        let (report, warnings) = score("", &format!("(;SZ[5]KM[0.5]{root}{opening}{rest})"));
        assert_eq!(report["result"], result, "{root}{opening}");
        assert_eq!(
            warnings.contains("handicap"),
            is_inferred,
            "{root}{opening}"
        );
    }
}

#[test]
fn stray_text_between_nodes_gets_a_warning_in_its_own_game() {
    let games = "(;SZ[9]KM[5.5]\n;B[ee];W[cc]\n---\n;B[gc])(;SZ[9];B[aa])";
    let (report, warnings) = score("--index 1", games);
    assert_eq!(report["moves"], 3);
    assert!(
        warnings.contains("(game 1): line 3, column 1: \"---\" is not SGF"),
        "{warnings}"
    );
    assert_eq!(score("--index 2", games).1, "");

    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", "(;SZ[5];B[aa] sealed move ;W[bb])");
    gomaze(
        &format!("play --black human --load {file} --save {file}"),
        "",
    )
    .refuses("save under another name");
}

#[test]
fn every_command_that_reads_a_record_warns_of_stray_text() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", "(;SZ[5]LB[ae:S][ee:G];B[cc] --- ;W[bb])");
    for (command, stdin) in [
        (format!("solve {file}"), String::new()),
        (format!("play --read --load {file}"), String::new()),
        (
            format!("match a=random b=random --size 5 --games 2 --openings {file}"),
            String::new(),
        ),
        ("gtp".to_owned(), format!("loadsgf {file}\n")),
    ] {
        let run = gomaze(&command, stdin);
        let warnings = &run.exits(0).stderr;
        assert!(warnings.contains("passed over"), "{command}: {warnings}");
    }
}

const WIPE_OUT: &str = r#"[Event "Club night"]
[Black "Ann \"Ace\" Lee"]
[White "Bea"]
[Result "64-0"]
1. E6 F4
2. E3 F6
3. G5 D6
4. E7 F5
5. C5
"#;

#[test]
fn othello_is_read_from_pgn() {
    for pgn in [WIPE_OUT.to_owned(), WIPE_OUT.replace('\n', "\r\n")] {
        let (report, warnings) = score("", &pgn);
        assert_eq!(report["moves"], 9);
        assert_eq!([&report["result"], &report["recorded_result"]], ["B+64"; 2]);
        assert_eq!(warnings, "");
    }
}

#[test]
fn pgn_keeps_its_players_comments_and_variations() {
    let scratch = Scratch::new();
    let notes = "2. E3! $1 {Best [so far]} (2. C3 (2. D3) C4) 2... F6 ; Too quick\n";
    let file = scratch.write("a.pgn", WIPE_OUT.replace("2. E3 F6\n", notes));
    let saved = scratch.path("a.sgf");
    let play = format!("play --black human --white human --load {file}");
    gomaze(&format!("{play} --save {saved}"), "").exits(0);
    let sgf = scratch.read("a.sgf").replace('\n', "");
    for part in [
        "EV[Club night]PB[Ann \"Ace\" Lee]PW[Bea]",
        ";W[f4](;B[e3]C[Best [so far\\]];W[f6]C[Too quick];B[g5]",
        ";B[c5])(;B[c3];W[c4])(;B[d3]))",
    ] {
        assert!(sgf.contains(part), "no {part} in {sgf}");
    }
}

#[test]
fn each_game_of_a_pgn_file_stands_alone() {
    // The third game begins after f5, and the fourth with a position in which Black must pass.
    let games = r#"[Event "a"] 1. f5 d6 30-34
        [Event "b"] 1. f5 a1 *
        [FEN "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1"] 1. d6 1/2-1/2
        [FEN "8/8/8/8/8/8/8/Pp6 b"] 1. pass c1 0-1"#;
    let run = gomaze("score - --json", games);
    let figures = |game: &Value| {
        let keys = ["index", "black_stones", "white_stones", "recorded_result"];
        json!(keys.map(|key| &game[key]))
    };
    assert_eq!(
        run.refuses("move 2")
            .json()
            .iter()
            .map(figures)
            .collect::<Value>(),
        json!([[1, 3, 3, "W+4"], [3, 3, 3, "0"], [4, 0, 3, "W+"]])
    );
}

#[test]
fn damaged_pgn_is_refused_at_its_place() {
    for (text, cause) in [
        ("1. e4 e5 2. Nf3", "reads PGN for Othello"),
        ("1. f5 {so", "comment is never closed"),
        ("1. f5 (1. d3", "variation is never closed"),
        ("1. f5)", "closes no variation"),
        ("(1. f5)", "follows no move"),
        ("[Black Ann]", "not a tag"),
        ("[FEN \"8/8 b\"]", "not a position"),
    ] {
        gomaze("score -", format!("[Event \"a\"]\n{text}"))
            .refuses(cause)
            .refuses(":2:");
    }
}
