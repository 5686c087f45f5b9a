//! `--smooth`, which reduces a path to its turning points.

use serde_json::json;

use crate::gomaze;

/// The least distance from a line to a point, along either axis, found by taking small steps.
fn gap([from, to]: [[f64; 2]; 2], point: [f64; 2]) -> f64 {
    let gaps = (0..=400).map(|step| {
        let off = |axis: usize| {
            (from[axis] + (to[axis] - from[axis]) * f64::from(step) / 400.0 - point[axis]).abs()
        };
        off(0).max(off(1))
    });
    gaps.fold(f64::MAX, f64::min)
}

#[test]
fn a_smoothed_path_is_no_longer_and_keeps_clear_of_the_walls() {
    let mut checked = 0;
    for (seed, radius) in (1..=24).zip([0.0, 1.0].into_iter().cycle()) {
        let density = if radius == 0.0 { 0.2 } else { 0.03 };
        let generate =
            format!("generate --kind scatter --size 24 --density {density} --seed {seed}");
        let maze = gomaze(&generate, "").stdout;
        let run = gomaze(
            &format!("solve - --smooth --radius {radius} --json"),
            maze.clone(),
        );
        if run.code != 0 {
            continue;
        }
        let maze: gomaze::maze::Maze = maze.parse().unwrap();
        let points = (0..24).flat_map(|y| (0..24).map(move |x| gomaze::board::Point::new(x, y)));
        let walls: Vec<_> = points.filter(|&point| maze.cost(point).is_none()).collect();
        let answer = &run.json()[0];
        for result in answer["results"].as_array().unwrap() {
            let path: Vec<[f64; 2]> = serde_json::from_value(result["path"].clone()).unwrap();
            assert_eq!([path[0], path[path.len() - 1]], [[0.0, 23.0], [23.0, 0.0]]);
            assert!(path.len() < 24);
            assert!(result["smoothed_length"].as_f64() < result["cost"].as_f64());
            for (line, wall) in path
                .windows(2)
                .flat_map(|line| walls.iter().map(move |wall| (line, wall)))
            {
                let gap = gap([line[0], line[1]], [wall.x, wall.y].map(f64::from));
                assert!(
                    gap > 0.5 + radius / 2.0,
                    "seed {seed}: {line:?} passes {wall}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn a_line_does_not_cut_across_terrain_that_the_path_went_round() {
    let maze = "board = '''\nS ~ G\n. . .\n'''\n[costs]\n'~' = 9";
    let run = gomaze("solve - --smooth --algo astar --json", maze);
    assert_eq!(
        run.json()[0]["results"][0]["path"],
        json!([[0, 0], [0, 1], [2, 1], [2, 0]])
    );
    gomaze("solve - --smooth --algo astar", maze).says("is 4 long, and turns at A1 C1.");
}
