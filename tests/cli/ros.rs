//! The pixels of a ROS map, which are read as Nav2's map server reads them.

use crate::{Run, Scratch, gomaze};

const USUAL: &str = "occupied_thresh: 0.65\nfree_thresh: 0.196";

fn solve(picture: &[u8], keys: &str, flags: &str) -> Run {
    let scratch = Scratch::new();
    scratch.write("picture", picture);
    let yaml = format!("image: picture\nresolution: 0.5\norigin: [0, 0, 0]\n{keys}\n");
    let map = scratch.write("map.yaml", yaml);
    gomaze(&format!("solve {map} {flags}"), "")
}

/// Whether a robot can cross this pixel, from a free one on its left to a free one on its right.
fn is_crossed(rgba: [u8; 4], keys: &str) -> bool {
    let is_black_free = keys.contains("negate: 1") || keys.contains("raw");
    let grey = if is_black_free { 0 } else { 254 };
    let free = [grey, grey, grey, 255];
    let mut picture = Vec::new();
    let mut encoder = png::Encoder::new(&mut picture, 3, 1);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_image_data(&[free, rgba, free].concat())
        .unwrap();
    writer.finish().unwrap();
    let run = solve(&picture, keys, "--start 0,0 --goal 2,0");
    assert!(run.code < 2, "{}", run.stderr);
    run.code == 0
}

fn opaque(grey: u8) -> [u8; 4] {
    [grey, grey, grey, 255]
}

#[test]
fn alpha_does_not_lighten_unknown_space() {
    assert!(!is_crossed(opaque(205), USUAL));
    assert!(is_crossed(opaque(206), USUAL));
}

#[test]
fn a_pixel_that_is_not_opaque_is_unknown_except_in_raw_mode() {
    for mode in ["trinary", "scale"] {
        let keys = format!("{USUAL}\nmode: {mode}");
        assert!(is_crossed(opaque(255), &keys));
        assert!(!is_crossed([255, 255, 255, 254], &keys), "{mode}");
    }
    let raw = format!("{USUAL}\nmode: raw");
    assert!(is_crossed([99, 99, 99, 0], &raw));
    assert!(!is_crossed(opaque(100), &raw));
    assert!(!is_crossed(opaque(255), &raw));
}

#[test]
fn both_thresholds_are_inclusive() {
    // 51 is 0.2 of 255, and 204 is 0.8 of it.
    let keys = "occupied_thresh: 0.8\nfree_thresh: 0.2";
    for (more, last_floor, first_wall) in [
        ("", 204, 203),
        ("negate: 1", 51, 52),
        ("mode: scale", 52, 51),
        ("mode: scale\nnegate: 1", 203, 204),
    ] {
        let keys = format!("{keys}\n{more}");
        assert!(is_crossed(opaque(last_floor), &keys), "{more}");
        assert!(!is_crossed(opaque(first_wall), &keys), "{more}");
    }
}

#[test]
fn a_colour_counts_by_its_luma() {
    // Yellow has a luma of 226 and a mean of 170. This pink has 196 and 222.
    assert!(is_crossed([255, 255, 0, 255], USUAL));
    assert!(!is_crossed([255, 155, 255, 255], USUAL));
}

#[test]
fn a_threshold_that_makes_the_usual_grey_free_gets_a_warning() {
    const WARNING: &str = "free_thresh 0.25 makes grey 205 free";
    let run = |middle: u8, free_thresh: f64| {
        solve(
            format!("P2 3 2 255 254 {middle} 254 254 254 254").as_bytes(),
            &format!("mode: trinary\noccupied_thresh: 0.65\nfree_thresh: {free_thresh}"),
            "--start 0,0 --goal 2,0 --no-diagonal",
        )
    };
    let crossing = run(205, 0.25);
    crossing.exits(0).says("1.00 m long");
    assert!(crossing.stderr.contains(WARNING), "{}", crossing.stderr);
    assert!(!crossing.stdout.contains("unknown space as wall"));
    for detour in [run(205, 0.196), run(0, 0.25)] {
        detour.says("2.00 m long").says("unknown space as wall");
        assert_eq!(detour.stderr, "");
    }
}

#[test]
fn the_scale_mode_makes_the_usual_grey_free_and_gets_a_warning() {
    let crossing = solve(
        b"P2 3 2 255 254 205 254 254 254 254",
        &format!("mode: scale\n{USUAL}"),
        "--start 0,0 --goal 2,0 --no-diagonal",
    );
    crossing.exits(0).says("1.00 m long");
    for words in ["mode scale makes grey 205 free", "write mode: trinary"] {
        assert!(crossing.stderr.contains(words), "{}", crossing.stderr);
    }
    assert!(!crossing.stdout.contains("unknown space as wall"));
}
