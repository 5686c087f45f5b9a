//! `gomaze diagram`.

use crate::review::LADDER_GAME;
use crate::{Scratch, gomaze};

/// A ko is taken at move 8, and retaken at move 11.
const KO: &str = "(;SZ[9]PB[<b>Ann]C[A <i>ko];B[ba];W[ca];B[ab];W[db];B[bc];W[cc];B[cb];W[bb]\
    ;B[gg]C[A threat.]TR[ba]LB[ee:A];W[];B[cb])";

fn draw(record: &str, flags: &str, name: &str) -> String {
    let scratch = Scratch::new();
    gomaze(
        &format!("diagram - {flags} --out {}", scratch.path(name)),
        record,
    )
    .exits(0);
    scratch.read(name)
}

/// The texts of an SVG, or of those in a page.
fn texts(svg: &str) -> Vec<&str> {
    let starts = svg
        .split("</text>")
        .filter_map(|piece| piece.rsplit_once('>'));
    starts.map(|(_, text)| text).collect()
}

#[test]
fn captured_stones_stay_and_the_moves_on_them_are_noted() {
    let svg = draw(LADDER_GAME, "", "game.svg");
    assert_eq!(svg.matches("<use href=\"#white\"").count(), 3 + 11);
    assert!(texts(&svg).contains(&"Ann (Black) against Bo (White)"));
    assert!(texts(&draw(KO, "", "ko.svg")).contains(&"10 is a pass, 11 at 7."));
}

#[test]
fn a_part_of_a_game_keeps_its_numbers_and_the_records_marks() {
    let svg = draw(KO, "--moves 9- --plain", "part.svg");
    let texts = texts(&svg);
    for expected in ["Moves 9 to 11", "11", "▲", "10 is a pass."] {
        assert!(texts.contains(&expected), "{expected} in {texts:?}");
    }
    // One is the coordinate.
    assert_eq!(texts.iter().filter(|&&text| text == "A").count(), 2);
    assert!(!svg.contains("url(#wood)"));
}

#[test]
fn a_move_outside_the_region_is_noted() {
    let svg = draw(KO, "--region A9:E5", "corner.svg");
    assert!(texts(&svg).contains(&"9 at G3, 10 is a pass, 11 at 7."));
}

#[test]
fn stones_that_are_added_between_moves_begin_a_new_diagram() {
    let svg = draw("(;SZ[9]PB[Ann];B[aa];W[bb];AB[ee];B[cc])", "", "edited.svg");
    assert!(texts(&svg).contains(&"Moves 1 to 2") && texts(&svg).contains(&"Move 3"));
}

#[test]
fn pages_hold_the_comments_as_text() {
    let html = draw(KO, "--every 6", "game.html");
    assert_eq!(html.matches("<svg").count(), 2);
    assert!(
        html.contains("9: A threat. Marks: triangle at B9; A at E5."),
        "{html}"
    );
    assert!(html.contains("&lt;b&gt;Ann") && !html.contains("<b>") && !html.contains("<i>"));
}

#[test]
fn a_long_game_from_set_up_stones_is_printed_as_a_game() {
    let html = draw(&LADDER_GAME.replace("PB[Ann]PW[Bo]", ""), "", "game.html");
    assert!(html.contains("Moves 1 to 23") && !html.contains("Answers"));
}

#[test]
fn only_the_engines_figures_are_left_out_of_a_saved_games_comments() {
    let record = "(;SZ[9]AP[gomaze:0.3.0];B[aa]C[depth 2, 0.004 s\nToo low.];W[ee]C[0.120 s])";
    let html = draw(record, "", "game.html");
    assert!(html.contains("<p>1: Too low.</p>") && !html.contains(" s</p>"));
}

#[test]
fn a_sheet_has_cropped_problems_and_then_the_key() {
    let problem = "SZ[19]AB[ea][eb][ac:ec]AW[da][ab:db]";
    let html = draw(
        &format!("(;{problem})(;{problem}(;B[aa]BM[1])(;B[ba]TE[1]))"),
        "",
        "sheet.html",
    );
    let (sheet, key) = html.split_once("<h1>Answers</h1>").unwrap();
    assert_eq!(
        [sheet, key].map(|part| part.matches("<svg").count()),
        [2, 2]
    );
    assert!(!texts(sheet).contains(&"T") && !texts(sheet).contains(&"1") && !sheet.contains("B19"));
    assert!(key.contains("After Black B19, White is dead.") && key.contains("Black plays B19."));
}

#[test]
fn bad_input_is_refused_with_its_remedy() {
    let scratch = Scratch::new();
    let out = scratch.path("out.png");
    for (flags, record, error) in [
        ("--moves 12-20", KO, "--moves runs from 0 to 11"),
        ("--moves 5-2", KO, "the earlier move comes first"),
        ("--moves x", KO, "as in 1-50"),
        ("--every 0", KO, "at least one move"),
        ("--region A1:Z9", KO, "--region"),
        ("--region a1:c3", "(;GM[2];B[dc])", "--region is for Go"),
        ("", "(;SZ[9])(;SZ[9])", "choose one with --index"),
    ] {
        gomaze(&format!("diagram - {flags} --out {out}"), record).refuses(error);
    }
    gomaze("diagram - --out game.pdf", KO).refuses(".svg, .png, .html");
}
