//! The pixels of a ROS map, which are read as Nav2's map server reads them.

use serde_json::json;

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

/// A map of 6×4 pixels of half a metre, with a wall up from its lower edge.
fn room(scratch: &Scratch, origin: &str) -> String {
    let rows = "254 254 254 254 254 254\n".repeat(2) + &"254 254 254 0 254 254\n".repeat(2);
    scratch.write("room.pgm", format!("P2 6 4 255\n{rows}"));
    let yaml = format!("image: room.pgm\nresolution: 0.5\norigin: {origin}\n{USUAL}\n");
    scratch.write("room.yaml", yaml)
}

#[test]
fn a_place_in_metres_counts_from_the_origin_with_y_upwards() {
    let scratch = Scratch::new();
    let quarter_turn = format!("[10, 20, {}]", std::f64::consts::FRAC_PI_2);
    for (origin, start, goal, first, last) in [
        (
            "[-1.5, 1, 0]",
            "-1.25m,1.25m",
            "1.4m,2.9m",
            [-1.25, 1.25],
            [1.25, 2.75],
        ),
        (
            "\n- -1.5\n- 1\n- 0",
            "-1.5m,1m",
            "(1m, 2.5m)",
            [-1.25, 1.25],
            [1.25, 2.75],
        ),
        (
            &quarter_turn,
            "9.9m,20.1m",
            "8.1m,22.9m",
            [9.75, 20.25],
            [8.25, 22.75],
        ),
    ] {
        let map = room(&scratch, origin);
        let saved = scratch.path("room.toml");
        for (file, out) in [(&map, format!("--out {saved}")), (&saved, String::new())] {
            let run = gomaze(
                &format!("solve {file} --start {start} --goal '{goal}' --json {out}"),
                "",
            );
            let answer = &run.exits(0).json()[0];
            assert_eq!(
                [&answer["start"], &answer["goal"]],
                [&json!([0, 3]), &json!([5, 0])]
            );
            let places = answer["results"][1]["path_metres"].as_array().unwrap();
            assert_eq!(
                [&places[0], &places[places.len() - 1]],
                [&json!(first), &json!(last)]
            );
        }
    }
}

#[test]
fn a_place_that_is_not_on_the_map_says_why() {
    let scratch = Scratch::new();
    let map = room(&scratch, "[-1.5, 1, 0]");
    let from = |start: &str| gomaze(&format!("solve {map} --start={start} --goal 5,0"), "");
    from("-1.25,1.25").refuses("write -1.25m,1.25m");
    from("-1.25,1.25m").refuses("write -1.25m,1.25m");
    from("1.5m,1m").refuses("at -1.25m,1.25m and top right at 1.25m,2.75m");
    from("nanm,1m").refuses("off the map");
    from("0.25m,1.25m").refuses("(0.25m,1.25m), is on a stone");
    gomaze("solve --example 1 --start 1m,1m", "").refuses("cannot be in metres");
}

#[test]
fn route_takes_and_gives_metres() {
    let scratch = Scratch::new();
    let map = room(&scratch, "[-1.5, 1, 0]");
    let route =
        |flags: &str, queries: &str| gomaze(&format!("route {map} --queries - {flags}"), queries);
    for queries in [
        "-1.25m,1.25m,-0.25m,1.25m",
        "start_x,start_y,goal_x,goal_y\n-1.25m,1.25m,-0.25m,1.25m",
        r#"{"start": "-1.25m,1.25m", "goal": ["-0.25m", "1.25m"]}"#,
        r#"[["-1.25m", "1.25m"], ["-0.25m", "1.25m"]]"#,
    ] {
        let places = json!([[-1.25, 1.25], [-0.75, 1.25], [-0.25, 1.25]]);
        assert_eq!(
            route("--json", queries).exits(0).json()[0]["path_metres"],
            places
        );
        route("", queries).says("-1.25m,1.25m to -0.25m,1.25m: cost 2 (1.00 m)");
    }
    route("", "-1.25,1.25,-0.25,1.25").refuses("write -1.25m,1.25m");
    let out = scratch.path("answers.csv");
    route(&format!("--smooth --out {out}"), "0,3,2,3").exits(0);
    let sheet = std::fs::read_to_string(out).unwrap();
    assert!(sheet.contains(",path,metres,path_metres,smoothed_length,smoothed_metres\n"));
    assert!(
        sheet.ends_with(",\"0,3 2,3\",1,\"-1.25m,1.25m -0.25m,1.25m\",2,1\n"),
        "{sheet}"
    );
}
