//! `solve` on pictures as people have them.

use image::{ImageEncoder, RgbImage, codecs::jpeg::JpegEncoder};
use serde_json::Value;

use crate::{Run, Scratch, gomaze};

const FOLDER: &str = "tests/cli/picture-mazes";

fn open(path: &str) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

fn solve(file: &str, flags: &str) -> Run {
    gomaze(&format!("solve {FOLDER}/{file} {flags}"), "")
}

fn path_of(result: &Value) -> Vec<[u32; 2]> {
    serde_json::from_value(result["path"].clone()).unwrap()
}

fn cost(run: &Run) -> f64 {
    run.exits(0).json()[0]["optimal_cost"].as_f64().unwrap()
}

#[test]
fn each_kind_of_picture_is_solved_by_its_one_way_through() {
    let table = std::fs::read_to_string(format!("{FOLDER}/expected.tsv")).unwrap();
    assert_eq!(table.lines().skip(1).count(), 13);
    for row in table.lines().skip(1) {
        let [file, flags, one, other, reach] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let run = solve(file, &format!("{flags} --json"));
        assert_eq!(run.exits(0).stderr, "", "{file}");
        let answer = open(&format!(
            "{FOLDER}/{}.answer.png",
            file.split('.').next().unwrap()
        ));
        let path = path_of(&run.json()[0]["results"][1]);
        assert!(
            path.iter().all(|&[x, y]| answer[(x, y)][0] == 255),
            "{file}"
        );
        let is_near = |[x, y]: [u32; 2], end: &str| {
            let [end_x, end_y]: [f64; 2] = serde_json::from_str(&format!("[{end}]")).unwrap();
            (f64::from(x) - end_x).hypot(f64::from(y) - end_y) <= reach.parse().unwrap()
        };
        assert!(
            is_near(path[0], one) && is_near(path[path.len() - 1], other),
            "{file}"
        );
    }
}

#[test]
fn the_path_is_drawn_on_the_original_down_the_middle_of_the_corridors() {
    let scratch = Scratch::new();
    let out = scratch.path("solved.png");
    solve("soft.png", &format!("--out {out}"))
        .exits(0)
        .says("reduced view");
    let original = open(&format!("{FOLDER}/soft.png"));
    let answer = open(&format!("{FOLDER}/soft.answer.png"));
    let solved = open(&out);
    assert_eq!(solved.dimensions(), original.dimensions());
    let changed = solved
        .enumerate_pixels()
        .filter(|&(x, y, color)| original[(x, y)] != *color);
    let changed: Vec<(u32, u32)> = changed.map(|(x, y, _)| (x, y)).collect();
    // The line is some 600 pixels long, and the corridors are 18 wide.
    assert!(changed.len() > 3000, "{}", changed.len());
    for (x, y) in changed {
        assert_eq!(answer[(x, y)][0], 255, "{x},{y}");
        let around = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)];
        assert!(around.iter().all(|&at| original[at][0] > 127), "{x},{y}");
    }
}

#[test]
fn the_terminal_shows_a_reduced_view_with_both_ends() {
    let run = solve("titled.png", "");
    let view: Vec<&str> = run
        .stdout
        .lines()
        .filter(|line| line.contains('#'))
        .collect();
    assert!((20..=40).contains(&view.len()), "{}", run.stdout);
    assert!(view.iter().all(|line| line.len() <= 100));
    for mark in ['S', 'G'] {
        assert_eq!(view.concat().matches(mark).count(), 1, "{}", run.stdout);
    }
}

#[test]
fn a_path_goes_round_the_outside_only_if_that_is_allowed() {
    let ends = "--start 52,52 --goal 294,220 --json";
    let inside = solve("ends-given.png", ends);
    let round = solve("ends-given.png", &format!("{ends} --outside"));
    assert!(cost(&round) < cost(&inside));

    // An end just before an opening belongs to the maze, and one far from it does not.
    let before_the_door = solve("ends-given.png", "--start 52,30 --goal 294,240 --json");
    assert_eq!(cost(&before_the_door), cost(&inside) + 42.0);
    let far = solve("ends-given.png", "--start 340,5 --goal 294,220");
    assert!(far.exits(0).stderr.contains("340,5 is outside the maze"));
}

#[test]
fn flags_overrule_the_reading() {
    solve("night.png", "").says("lines lighter than the paper as walls");
    solve("night.png", "--threshold 128").refuses("has no start");
    solve("night.png", "--threshold 60 --invert")
        .exits(0)
        .says("lighter than 60");
    solve("pale-walls.png", "--threshold 230")
        .exits(0)
        .says("darker than 230");
    gomaze("solve --example 1 --invert", "").refuses("are for pictures");
}

#[test]
fn ends_that_are_put_on_the_walls_do_not_make_corridors_of_them() {
    solve("soft.png", "--start 100,41 --goal 305,100").refuses("is on a wall");
}

#[test]
fn unsolved_shows_the_walls_as_read_even_without_ends() {
    let scratch = Scratch::new();
    let out = scratch.path("walls.png");
    solve("pale-walls.png", &format!("--unsolved --out {out}")).exits(0);
    let walls = open(&out);
    assert_eq!(
        [(5, 5), (100, 41), (74, 52)].map(|at| walls[at][0]),
        [0xd0, 0, 255]
    );

    let mut closed = open(&format!("{FOLDER}/dots.png"));
    for color in closed.pixels_mut().filter(|color| color[0] != color[1]) {
        color.0 = [255; 3];
    }
    let file = scratch.path("closed.png");
    closed.save(&file).unwrap();
    let out = scratch.path("no-ends.png");
    gomaze(&format!("solve {file} --unsolved --out {out}"), "").refuses("outline has no opening");
    assert_eq!(open(&out)[(100, 41)][0], 0);
}

/// Solves one of the pictures with some pixels painted over.
fn solve_painted(file: &str, paint: impl Fn(u32, u32) -> Option<[u8; 3]>) -> Run {
    let mut picture = open(&format!("{FOLDER}/{file}"));
    for (x, y, color) in picture.enumerate_pixels_mut() {
        color.0 = paint(x, y).unwrap_or(color.0);
    }
    let scratch = Scratch::new();
    picture.save(scratch.path("painted.png")).unwrap();
    gomaze(&format!("solve {} --json", scratch.path("painted.png")), "")
}

#[test]
fn the_bars_of_a_window_are_no_part_of_the_maze() {
    let bars = solve_painted("soft.png", |x, y| {
        (x < 22 || y < 20 || (x > 325 && y % 4 < 2)).then_some([30; 3])
    });
    assert!((cost(&bars) - cost(&solve("soft.png", "--json"))).abs() < 6.0);
}

#[test]
fn a_path_does_not_slip_through_a_crack_in_a_wall() {
    let cracked = solve_painted("soft.png", |x, y| {
        ([x.div_ceil(3), y.div_ceil(3)].contains(&47) && x > 45 && y > 45).then_some([255; 3])
    });
    let answer = open(&format!("{FOLDER}/soft.answer.png"));
    let path = path_of(&cracked.exits(0).json()[0]["results"][1]);
    assert!(path.iter().all(|&[x, y]| answer[(x, y)][0] == 255));
}

#[test]
fn a_mark_at_the_only_opening_is_not_paired_with_that_opening() {
    let paint = |star: Option<[u8; 3]>| {
        solve_painted("soft.png", move |x, y| match (x, y) {
            (280..=305, 227..=231) => Some([0; 3]),
            (47..=57, 24..=34) => Some([0, 170, 0]),
            (289..=299, 213..=223) => star,
            _ => None,
        })
    };
    paint(None).refuses("has no goal");
    assert_eq!(
        paint(Some([250, 200, 0])).exits(0).json()[0]["goal"],
        serde_json::json!([294, 218])
    );
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    let sideways = image::imageops::rotate270(&open(&format!("{FOLDER}/photo.jpg")));
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, 95);
    // A TIFF header and one entry: Orientation (0x112) is 6, a quarter turn clockwise.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    encoder.encode_image(&sideways).unwrap();
    let turned = gomaze("solve - --json", bytes);
    let upright = solve("photo.jpg", "--json");
    assert_eq!(turned.json()[0]["width"], upright.json()[0]["width"]);
    assert!((cost(&turned) / cost(&upright) - 1.0).abs() < 0.05);
}

#[test]
fn a_picture_that_is_cut_short_is_refused() {
    for file in [
        "squeezed.jpg",
        "soft.png",
        "lossy.webp",
        "palette.gif",
        "plain.bmp",
    ] {
        let bytes = std::fs::read(format!("{FOLDER}/{file}")).unwrap();
        gomaze("solve -", &bytes[..bytes.len() * 2 / 3]).refuses("may be cut short");
    }
}

#[test]
fn pale_lines_with_no_outline_ask_for_the_threshold() {
    let line = RgbImage::from_fn(60, 40, |x, y| {
        [if x == 30 && y < 30 { 200 } else { 255 }; 3].into()
    });
    let scratch = Scratch::new();
    let file = scratch.path("line.png");
    line.save(&file).unwrap();
    let solve = |flags| {
        gomaze(
            &format!("solve {file} --start 0,0 --goal 59,0 --json {flags}"),
            "",
        )
    };
    solve("").refuses("--threshold");
    assert_eq!(cost(&solve("--threshold 128")), 59.0);
    assert_eq!(cost(&solve("--threshold 250")), 119.0);
}
