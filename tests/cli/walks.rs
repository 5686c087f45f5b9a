//! Walks over every goal, keys and doors, graphs, and the options `--corners` and `--nearest`.

use serde_json::{Value, json};

use crate::{Run, Scratch, gomaze};

const FOLDER: &str = "tests/cli/tours";
const ROMANIA: &str = "tests/cli/tours/romania.csv --estimates tests/cli/tours/romania-estimates.csv --start Arad --goal Bucharest";

fn answer(run: &Run) -> Value {
    run.exits(0).json().remove(0)
}

#[test]
fn the_known_optima_are_met() {
    let table = std::fs::read_to_string(format!("{FOLDER}/expected.tsv")).unwrap();
    assert_eq!(table.lines().skip(1).count(), 7);
    for row in table.lines().skip(1) {
        let [file, flags, cost, proven] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let cost: f64 = cost.parse().unwrap();
        let flags = flags.replace("romania-", &format!("{FOLDER}/romania-"));
        let solve = |algorithm| {
            answer(&gomaze(
                &format!("solve {FOLDER}/{file} {flags} --json --algo {algorithm}"),
                "",
            ))
        };
        if proven == "yes" {
            let solved = solve("astar");
            assert_eq!(
                [&solved["optimal_cost"], &solved["results"][0]["cost"]],
                [cost; 2].map(|cost| json!(cost as u64)).each_ref(),
                "{file}"
            );
        } else {
            let tour = &solve("tour")["results"][0];
            assert!(tour["cost"].as_f64().unwrap() <= 1.02 * cost);
            assert!((0.93 * cost..=cost).contains(&tour["lower_bound"].as_f64().unwrap()));
        }
    }
}

#[test]
fn each_heuristic_cuts_the_work() {
    let algorithms = ["zero", "count", "farthest", "mst"]
        .map(|name| format!("astar:heuristic={name}"))
        .join(",");
    for (file, full_credit) in [("corners.lay", 1200), ("dots-12.lay", 7000)] {
        let solved = answer(&gomaze(
            &format!("solve {FOLDER}/{file} --visit all --json --algo {algorithms}"),
            "",
        ));
        let results = solved["results"].as_array().unwrap().iter();
        let iterations: Vec<u64> = results
            .map(|result| result["iterations"].as_u64().unwrap())
            .collect();
        assert!(
            iterations.is_sorted_by(|a, b| a > b) && iterations[3] < full_credit,
            "{iterations:?}"
        );
    }
}

#[test]
fn greedy_goes_to_the_nearest_goal_next_and_the_board_shows_the_order() {
    let maze = "G . . S . G . . . G";
    let solved = answer(&gomaze("solve - --visit all --json", maze));
    assert_eq!(
        solved["results"][0]["visits"],
        json!([[5, 0], [9, 0], [0, 0]])
    );
    assert_eq!(
        [&solved["results"][0]["cost"], &solved["optimal_cost"]],
        [15, 12]
    );
    gomaze("solve - --visit all", maze)
        .says("1 * * S * 2 * * * 3")
        .says("A* visits A1 F1 K1.");
    assert_eq!(
        answer(&gomaze("solve - --return --json", maze))["optimal_cost"],
        18
    );
    gomaze("solve -", maze)
        .refuses("--any-goal")
        .refuses("--visit all");
}

#[test]
fn a_search_that_gives_up_names_tour_and_claims_no_optimum() {
    let solve = |flag| {
        gomaze(
            &format!(
                "solve {FOLDER}/dots-everywhere.lay --visit all --algo greedy,astar:states=900 {flag}"
            ),
            "",
        )
    };
    solve("")
        .says("limit of 900 states")
        .says("algorithm named tour")
        .says("not proven");
    let solved = answer(&solve("--json"));
    assert!(solved["optimal_cost"].is_null() && solved["results"][1]["gave_up"] == true);
}

#[test]
fn keys_open_their_doors() {
    let maze = "#########\n#b.A.@.a#\n#########\n";
    let solved = answer(&gomaze("solve - --keys --json", maze));
    assert_eq!(
        [&solved["optimal_cost"], &solved["results"][1]["keys"]],
        [&json!(8), &json!("ab")]
    );
    assert_eq!(
        answer(&gomaze("solve - --keys --goal 2,1 --json", maze))["optimal_cost"],
        7
    );
    gomaze("solve - --keys", maze.replace(".a", "Ba"))
        .exits(1)
        .says("no such walk");
    gomaze("solve - --keys", maze.replace('b', "a")).refuses("a second key a");
    gomaze("solve -", maze).refuses("--keys");
}

#[test]
fn a_walk_is_drawn_and_traced_in_every_form() {
    let scratch = Scratch::new();
    for flags in [
        format!("{FOLDER}/dots-12.lay --visit all"),
        format!("{FOLDER}/keys-4.txt --keys"),
    ] {
        for ending in ["svg", "gif", "html", "toml"] {
            let out = scratch.path(&format!("walk.{ending}"));
            gomaze(&format!("solve {flags} --algo astar,tour --out {out}"), "").exits(0);
        }
        let optimum = |flags: &str| {
            answer(&gomaze(&format!("solve {flags} --json"), ""))["optimal_cost"].clone()
        };
        assert_eq!(optimum(&scratch.path("walk.toml")), optimum(&flags));
    }
    let trace = scratch.path("trace.md");
    gomaze(
        &format!("solve - --visit all --algo astar --trace {trace}"),
        "G S . G",
    )
    .exits(0);
    assert!(
        scratch
            .read("trace.md")
            .contains("| 2 | A1 {A1} | 1 | 3 | 4 | B1 {} |"),
        "{}",
        scratch.read("trace.md")
    );
}

#[test]
fn a_generated_exercise_can_be_solved_and_its_answer_is_marked_right() {
    let scratch = Scratch::new();
    for (seed, kind) in (1..).zip(["backtracker", "rooms", "scatter", "prim"].repeat(3)) {
        for flag in ["--goals 6", "--keys 7"] {
            let maze = gomaze(
                &format!("generate --kind {kind} --size 15 --seed {seed} {flag}"),
                "",
            )
            .stdout;
            let file = scratch.write("maze.toml", maze);
            let solved = answer(&gomaze(&format!("solve {file} --json"), ""));
            assert_eq!(
                solved["goals"].as_array().unwrap().len().to_string(),
                flag[flag.len() - 1..]
            );
            let marked = gomaze(
                &format!("check {file} - --json"),
                solved["results"][1]["path"].to_string(),
            );
            assert_eq!(answer(&marked)["verdict"], "shortest");
        }
    }
    gomaze("generate --size 3 --goals 20", "").refuses("too little room");
}

#[test]
fn check_says_what_is_wrong_with_a_walk() {
    let scratch = Scratch::new();
    let goals = scratch.write("goals.txt", "G S . G");
    let check = |flags: &str, path: &str| gomaze(&format!("check {flags} -"), path);
    check(&format!("{goals} --visit all"), "RR")
        .exits(1)
        .says("never comes to A1");
    check(&format!("{goals} --visit all"), "RRLLL")
        .exits(1)
        .says("not shortest: it costs 5. The optimum is 4.");
    check(&format!("{goals} --return"), "LRRR")
        .exits(1)
        .says("not back at the start");
    check(&format!("{goals} --return"), "LRRRLL").exits(0);
    let keys = scratch.write("keys.txt", "bA@a");
    check(&format!("{keys} --keys"), "LLRRR")
        .exits(1)
        .says("door without its key");
}

#[test]
fn the_roads_of_romania_are_searched_as_in_the_textbook() {
    let scratch = Scratch::new();
    let solved = answer(&gomaze(
        &format!("solve {ROMANIA} --json --trace {}", scratch.path("t.md")),
        "",
    ));
    let [greedy, astar] = [0, 1].map(|index| &solved["results"][index]);
    assert_eq!(
        greedy["path"],
        json!(["Arad", "Sibiu", "Fagaras", "Bucharest"])
    );
    assert_eq!([&greedy["cost"], &astar["cost"]], [450, 418]);
    assert_eq!([&astar["admissible"], &astar["consistent"]], [true, true]);
    let row = "| 2 | Sibiu | 140 | 253 | 393 | Arad | Rimnicu Vilcea (413), Fagaras (415), Timisoara (447), Zerind (449), Oradea (671) |";
    assert!(
        scratch.read("t.md").contains(row),
        "{}",
        scratch.read("t.md")
    );

    let check = |path: &str| gomaze(&format!("check {ROMANIA} -"), path);
    check("Path: Arad -> Sibiu -> Rimnicu Vilcea -> Pitesti -> Bucharest").exits(0);
    check("arad sibiu rimnicu vilcea pitesti bucharest").exits(0);
    check(&greedy["path"].to_string())
        .exits(1)
        .says("it costs 450. The optimum is 418.");
    check("Arad, Fagaras, Bucharest")
        .exits(1)
        .says("from Arad to Fagaras, is not an edge");
    check("no path").exits(1).says("but there is one");
}

#[test]
fn estimates_that_are_not_consistent_need_reopening() {
    let graph = "start = 'S'\ngoal = 'G'\ndirected = true\nedges = [['S', 'A', 1], ['S', 'B', 1], ['A', 'C', 1], ['B', 'C', 2], ['C', 'G', 3]]\n[estimates]\nS = 2\nA = 4\nB = 1\nC = 1\nG = 0\n";
    let solved = answer(&gomaze(
        "solve - --algo astar,astar:reopen=true --json",
        graph,
    ));
    assert_eq!(
        [0, 1].map(|index| &solved["results"][index]["cost"]),
        [6, 5]
    );
    gomaze("solve -", graph)
        .says("admissible, but not consistent: from A to C they fall from 4 to 1");
    gomaze("solve -", graph.replace("A = 4", "A = 9"))
        .says("at A the estimate is 9, and the true cost is 4");
    gomaze("solve -", graph.replace("A = 4\n", "")).refuses("no estimate for \"A\"");
    gomaze("solve - --start G --goal S", graph).exits(1);
}

#[test]
fn alphabetical_ties_hold_for_every_search_of_a_graph() {
    for edges in [
        "S,C,0.1\nS,A,0.2\nS,B,0.15\nC,G,0.2\nA,G,0.1\nB,G,0.15\n",
        "From;To\r\nS;C\r\nS;A\r\nS;B\r\nC;G\r\nA;G\r\nB;G\r\n",
    ] {
        let run = gomaze(
            "solve - --start S --goal G --ties alphabetical --algo bfs,dfs,iddfs,greedy --json",
            edges,
        );
        assert_eq!(run.stderr, "");
        for result in answer(&run)["results"].as_array().unwrap() {
            assert_eq!(result["path"], json!(["S", "A", "G"]), "{result}");
        }
    }
    let solve = |edges: &str| gomaze("solve - --start S --goal G", edges);
    solve("from,to,cost\nS,G,-1\n").refuses("is not a cost");
    solve("from,to,cost\nS,G\n").refuses("lacks a node or its cost");
    solve("from,to,cost\nS,H,1\n").refuses("no node \"G\"");
}

#[test]
fn a_graph_is_read_as_people_write_it() {
    for (edges, start, goal) in [
        ("city1,city2,distance\nS,G,9\n", "S", "G"),
        ("1,2,4\n2,3,5\n", "1", "3"),
        ("S -> G: 9\n", "S", "G"),
    ] {
        let run = gomaze(
            &format!("solve - --start {start} --goal {goal} --json"),
            edges,
        );
        assert_eq!(answer(&run)["optimal_cost"], 9, "{edges}");
    }
    let both_ways = gomaze("solve - --start S --goal G", "from,to,cost\nS,G,9\nG,S,1\n");
    assert!(both_ways.stderr.contains("give --directed"));
    gomaze("field -", "from,to,cost\nS,G,9\n").refuses("this is a graph");
    let scratch = Scratch::new();
    let graph = scratch.write("graph.csv", "from,to,cost\nS,A,1\nA,G,1\n");
    for path in ["SAG", "Path: S, A, G. Cost: 2."] {
        gomaze(&format!("check {graph} - --start S --goal G"), path).exits(0);
    }
}

#[test]
fn a_diagonal_step_does_not_slip_between_doors() {
    gomaze("solve - --keys --diagonal", "@A#a\nA.G#\n").exits(1);
}

#[test]
fn corners_decide_whether_a_step_may_pass_stones() {
    let cost = |maze: &str, rule: &str| {
        gomaze(&format!("solve - --diagonal --corners {rule} --json"), maze).json()[0]["optimal_cost"].as_f64()
    };
    let root_2 = Some(std::f64::consts::SQRT_2);
    assert_eq!(
        ["never", "one", "always"].map(|rule| cost("S X\n. G", rule)),
        [Some(2.0), root_2, root_2]
    );
    assert_eq!(
        ["never", "one", "always"].map(|rule| cost("S X .\nX G .", rule)),
        [None, None, root_2]
    );
    gomaze("solve - --corners one --algo jps", "S X\n. G").refuses("never cuts the corner");
    let scratch = Scratch::new();
    let maze = scratch.write("maze.txt", "S X\n. G");
    gomaze(&format!("route {maze} --corners one --queries -"), "A2,B1").says("cost 1.41");
    gomaze(&format!("check {maze} - --corners one"), "A2 B1").exits(0);
    gomaze(&format!("check {maze} - --diagonal"), "A2 B1").exits(1);
}

#[test]
fn nearest_goes_as_near_as_it_can() {
    let scratch = Scratch::new();
    let maze = scratch.write("maze.txt", "S . . X G\n. . . X .");
    for (goal, reached) in [("E2", [2, 0]), ("D1", [2, 1]), ("B1", [1, 1])] {
        let solved = answer(&gomaze(
            &format!("solve {maze} --goal {goal} --nearest --json"),
            "",
        ));
        let routed = answer(&gomaze(
            &format!("route {maze} --queries - --nearest --json"),
            format!("A2,{goal}"),
        ));
        assert_eq!(
            [&solved["reached"], &routed["reached"]],
            [&json!(reached); 2]
        );
        assert_eq!(
            [&solved["goal"], &solved["optimal_cost"]],
            [&routed["goal"], &routed["cost"]]
        );
    }
    gomaze(&format!("solve {maze} --nearest"), "")
        .says("E2 cannot be reached, so the path ends at C2");
    gomaze(&format!("check {maze} - --nearest"), "RR").exits(0);
}
