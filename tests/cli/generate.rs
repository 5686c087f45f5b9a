use crate::{Scratch, gomaze};

const PERFECT: [&str; 5] = ["backtracker", "prim", "kruskal", "wilson", "division"];

fn generate(arguments: &str) -> String {
    gomaze(&format!("generate {arguments}"), "")
        .exits(0)
        .stdout
        .clone()
}

#[test]
fn every_kind_is_solvable_at_awkward_sizes() {
    for kind in PERFECT
        .into_iter()
        .chain(["rooms", "scatter", "scatter --density 1"])
    {
        for (seed, (width, height)) in [(3, 3), (4, 3), (3, 30), (40, 20), (101, 64)]
            .into_iter()
            .enumerate()
        {
            let maze = generate(&format!(
                "--kind {kind} --size {width}x{height} --seed {seed}"
            ));
            let report = &gomaze("solve - --json", maze).exits(0).json()[0];
            assert_eq!([&report["width"], &report["height"]], [width, height]);
        }
    }
}

#[test]
fn a_perfect_maze_is_a_tree_that_its_seed_decides() {
    for kind in PERFECT {
        let board = |seed| {
            generate(&format!("--kind {kind} --seed {seed}"))
                .split("'''")
                .nth(1)
                .unwrap()
                .to_owned()
        };
        assert_eq!(board(1), board(1));
        assert_ne!(board(1), board(2));
        // 100 cells and the 99 gaps that join them, all of which Dijkstra reaches.
        assert_eq!(board(1).matches(['.', 'S', 'G']).count(), 199);
        let sealed = board(1).replace('G', ".") + &"X".repeat(19) + "\nG" + &"X".repeat(18);
        assert_eq!(
            gomaze("solve - --json --algo dijkstra", sealed).json()[0]["results"][0]["iterations"],
            199
        );
    }
}

#[test]
fn a_trap_doubles_greedys_path() {
    let report = &gomaze("solve - --json", generate("--kind trap --size 11 --seed 1")).json()[0];
    assert!(
        report["results"][0]["cost"].as_f64().unwrap()
            >= 2.0 * report["optimal_cost"].as_f64().unwrap()
    );
}

#[test]
fn a_map_comes_with_the_command_that_solves_it() {
    let scratch = Scratch::new();
    let said = generate(&format!("--size 30x9 --out {}", scratch.path("a.map")));
    assert!(
        scratch
            .read("a.map")
            .starts_with("type octile\nheight 9\nwidth 30\nmap\n")
    );
    gomaze(said.split_once("with: gomaze ").unwrap().1, "").exits(0);
    gomaze("generate --size 8193", "").refuses("3 to 8192");
}
