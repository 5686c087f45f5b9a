use serde_json::{Value, json};

use super::Playground;

/// The answer, with its lists of bytes put back.
fn ask_with(playground: &mut Playground, request: Value, file: &[u8]) -> Result<Value, String> {
    fn fill(value: &mut Value, payload: &[u8]) {
        match value {
            Value::Object(object) if object.get("$array").is_some_and(|array| array[0] == "u8") => {
                let [offset, length] =
                    [1, 2].map(|index| object["$array"][index].as_u64().unwrap() as usize);
                *value = json!(payload[offset..][..length]);
            }
            Value::Object(object) => object.values_mut().for_each(|value| fill(value, payload)),
            Value::Array(list) => list.iter_mut().for_each(|value| fill(value, payload)),
            _ => {}
        }
    }
    let payload = playground.answer(&request.to_string(), file, &|_| {})?;
    let (rest, length) = payload.split_last_chunk().unwrap();
    let mut answer =
        serde_json::from_slice(&rest[rest.len() - u32::from_le_bytes(*length) as usize..]).unwrap();
    fill(&mut answer, &payload);
    Ok(answer)
}

fn tell(
    playground: &mut Playground,
    to: &str,
    action: &str,
    mut request: Value,
) -> Result<Value, String> {
    request["to"] = json!(to);
    request["do"] = json!(action);
    ask_with(playground, request, &[])
}

fn game(playground: &mut Playground, action: &str, request: Value) -> Value {
    tell(playground, "game", action, request).unwrap()
}

fn new_game(playground: &mut Playground, size: u8, players: [&str; 2]) -> Value {
    game(
        playground,
        "new",
        json!({"size": size, "rules": "area", "players": players, "seed": 1}),
    )
}

fn open(playground: &mut Playground, sgf: &str) -> Value {
    let request = json!({"to": "game", "do": "open", "index": 1});
    ask_with(playground, request, sgf.as_bytes()).unwrap()
}

/// What another page shows after it has restored this view's game.
fn reloaded(view: &Value) -> Value {
    game(
        &mut Playground::default(),
        "restore",
        json!({"saved": view["saved"]}),
    )
}

fn read(files: &[(&str, &[u8])], flags: Value) -> Result<Value, String> {
    let list: Vec<Value> = files
        .iter()
        .map(|(name, bytes)| json!({"name": name, "length": bytes.len()}))
        .collect();
    let bytes: Vec<u8> = files.iter().flat_map(|file| file.1).copied().collect();
    ask_with(
        &mut Playground::default(),
        json!({"to": "mazes", "do": "read", "files": list, "flags": flags}),
        &bytes,
    )
}

#[test]
fn a_stroke_is_one_undo_and_skips_no_point() {
    let page = &mut Playground::default();
    let mut draw = |action, request| tell(page, "drawing", action, request);
    draw("open", json!({"toml": "S . . .\n. . . .\n. . . G"})).unwrap();
    draw(
        "press",
        json!({"point": 4, "brush": "stone", "cost": 5, "toggles": true}),
    )
    .unwrap();
    draw("drag", json!({"point": 7})).unwrap();
    let drawn = draw("release", json!({})).unwrap();
    assert_eq!(
        drawn["board"]["stones"],
        json!([0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0])
    );
    assert_eq!(
        draw("drag", json!({"point": 12})).unwrap_err(),
        "that point is off the board"
    );
    let undone = draw("undo", json!({})).unwrap();
    assert_eq!(
        (&undone["board"]["stones"], &undone["canUndo"]),
        (&json!(vec![0; 12]), &json!(false))
    );
}

#[test]
fn a_search_that_is_misspelled_is_named() {
    let race = |heuristic: &str, keys: &str| {
        let searches = json!([{"algorithm": "bfs", "heuristic": "unused", "keys": ""}, {"algorithm": "astar", "heuristic": heuristic, "keys": keys}]);
        tell(
            &mut Playground::default(),
            "mazes",
            "race",
            json!({"toml": "S . . G", "searches": searches}),
        )
    };
    assert_eq!(
        race("max(dx, dy)", "weight=2").unwrap()["race"]["lanes"][1]["heading"],
        "A* (2 × (max(dx, dy)))"
    );
    assert!(
        race("dx +", "")
            .unwrap_err()
            .starts_with("search 2: heuristic: ")
    );
    assert_eq!(
        race("", "requeue=false").unwrap_err(),
        "search 2: A* takes no requeue"
    );
    assert!(race("", "2").unwrap_err().contains("as in weight=2"));
}

#[test]
fn a_map_without_ends_gets_them_far_apart_in_its_largest_part() {
    let map = b"type octile\nheight 3\nwidth 6\nmap\n.@....\n@@@@@.\n......\n";
    let toml = read(&[("a.map", map)], json!({})).unwrap()["toml"].clone();
    let maze: crate::maze::Maze = toml.as_str().unwrap().parse().unwrap();
    assert_eq!(crate::search::optimal_cost(&maze), Some(10.0));
}

#[test]
fn a_ros_map_is_read_with_its_picture_in_either_order() {
    let yaml: (&str, &[u8]) = ("m.yaml", b"image: /robot/m.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2\n");
    let picture: (&str, &[u8]) = ("m.pgm", b"P2 4 1 255 254 254 254 0");
    assert!(
        read(&[yaml], json!({}))
            .unwrap_err()
            .contains("open the two files together")
    );
    let answer = read(&[picture, yaml], json!({"start": "A1", "goal": "C1"})).unwrap();
    assert!(
        answer["toml"].as_str().unwrap().contains("S . G X"),
        "{answer}"
    );
}

#[test]
fn every_player_on_the_menu_moves_and_says_why() {
    let page = &mut Playground::default();
    let menu = ask_with(page, json!({"to": "menu"}), &[]).unwrap();
    for player in &menu["players"].as_array().unwrap()[1..] {
        let spelling = player["spelling"].as_str().unwrap();
        assert_eq!(new_game(page, 5, [spelling, "human"])["stage"], "engine");
        let view = game(page, "think", json!({}));
        assert_eq!(
            (&view["stage"], &view["saved"]["players"][0]),
            (&json!("person"), &json!(spelling))
        );
        let thinking = &view["thinking"];
        let [rows, lines] = [&thinking["table"]["rows"], &thinking["lines"]]
            .map(|list| list.as_array().map_or(0, Vec::len));
        assert_eq!(rows, lines, "{spelling}");
        assert_eq!(rows == 0, spelling == "random", "{spelling}");
    }
}

#[test]
fn a_count_comes_back_after_a_reload_as_it_was_left() {
    let page = &mut Playground::default();
    new_game(page, 5, ["human", "human"]);
    for point in [12, 0, 6] {
        game(page, "point", json!({"point": point}));
    }
    game(page, "pass", json!({}));
    assert_eq!(game(page, "pass", json!({}))["stage"], "counting");
    for (action, request) in [
        ("point", json!({"point": 0})),
        ("point", json!({"point": 6})),
        ("accept", json!({})),
    ] {
        let left = game(page, action, request);
        let back = game(
            &mut Playground::default(),
            "restore",
            json!({"saved": left["saved"]}),
        );
        for key in ["stage", "status", "board", "tally"] {
            assert_eq!(back[key], left[key], "{key} after {action}");
        }
    }
}

#[test]
fn a_move_in_an_earlier_position_keeps_the_record_as_a_variation() {
    let page = &mut Playground::default();
    let opened = ask_with(
        page,
        json!({"to": "game", "do": "open", "index": 1}),
        b"(;SZ[5]PB[Ann];B[cc]C[Good];W[bb])",
    )
    .unwrap();
    assert_eq!(
        (&opened["players"][0], &opened["shown"]),
        (&json!("Ann"), &json!(0))
    );
    let followed = game(page, "point", json!({"point": 12}));
    assert_eq!(
        (&followed["notes"], &followed["played"]),
        (&json!(["Good"]), &json!(2))
    );
    let branched = game(page, "point", json!({"point": 18}));
    assert_eq!(
        game(page, "show", json!({"moves": 1}))["tree"][1]["branches"],
        json!([{"number": 0, "name": "W B4"}])
    );
    assert_eq!(
        game(page, "restore", json!({"saved": branched["saved"]}))["caption"],
        "Move 2: White D2"
    );
}

#[test]
fn undo_after_a_stray_move_leaves_the_record_as_it_was() {
    let page = &mut Playground::default();
    open(page, "(;SZ[5]RE[W+R];B[cc];W[bb];B[dd])");
    for moves in [1, 3] {
        let before = game(page, "show", json!({"moves": moves}));
        assert_eq!(
            game(page, "point", json!({"point": 0}))["played"],
            moves + 1
        );
        assert_eq!(game(page, "undo", json!({})), before);
    }
}

const FORKED: &str = "(;SZ[5]RE[W+R];B[cc](;W[bb];B[dd];W[bd])(;W[db];B[bb]))";

#[test]
fn trial_moves_outlast_a_reload_and_reach_the_file_only_when_kept() {
    let page = &mut Playground::default();
    open(page, FORKED);
    game(page, "show", json!({"moves": 1}));
    let before = game(page, "variation", json!({"moves": 1, "number": 1}));
    assert_eq!(reloaded(&before), before);
    game(page, "point", json!({"point": 0}));
    let tried = game(page, "point", json!({"point": 1}));
    assert_eq!(tried["saved"]["sgf"], before["saved"]["sgf"]);
    assert_eq!(reloaded(&tried), tried);

    let other = &mut Playground::default();
    game(other, "restore", json!({"saved": tried["saved"]}));
    game(other, "undo", json!({}));
    assert_eq!(game(other, "undo", json!({})), before);

    let kept = game(page, "keep", json!({}));
    assert!(kept["saved"].get("trial").is_none());
    assert_eq!(reloaded(&kept)["caption"], "Move 4: White B5");
}

#[test]
fn the_last_move_of_a_finished_record_gives_the_result() {
    let page = &mut Playground::default();
    open(page, FORKED);
    let last = game(page, "show", json!({"moves": 4}));
    assert_eq!(
        last["status"],
        "The game ended here: White wins by resignation."
    );
    assert_eq!(last["stage"], "over");
    assert_eq!(reloaded(&last), last);
}

#[test]
fn a_game_that_release_0_2_stored_is_restored() {
    for (shown, stage) in [(1, "earlier"), (4, "over")] {
        let saved = json!({"sgf": FORKED, "index": 1, "players": ["human", "human"], "seed": 0, "shown": shown, "dead": null, "isOver": false});
        let view = reloaded(&json!({"saved": saved}));
        assert_eq!(view["shown"], shown);
        assert_eq!(view["stage"], stage);
    }
}

#[test]
fn a_review_is_of_the_line_on_the_board() {
    let page = &mut Playground::default();
    open(page, FORKED);
    game(page, "show", json!({"moves": 1}));
    let in_variation = game(page, "variation", json!({"moves": 1, "number": 1}));
    let in_trial = game(page, "point", json!({"point": 0}));
    for (view, last) in [(in_variation, "B4"), (in_trial, "A5")] {
        let request = json!({"to": "review", "saved": view["saved"]});
        let answer = ask_with(page, request, &[]).unwrap();
        let sgf: Vec<u8> = serde_json::from_value(answer["sgf"].clone()).unwrap();
        let reviewed = crate::record::Record::from_sgf(&sgf, 1).unwrap();
        assert_eq!(
            reviewed.move_names().collect::<Vec<_>>(),
            ["C3", "D4", last]
        );
        assert_eq!(reviewed.recorded_result(), None);
    }
}

#[test]
fn a_resignation_comes_back_after_a_reload() {
    let page = &mut Playground::default();
    new_game(page, 5, ["human", "human"]);
    game(page, "point", json!({"point": 12}));
    let left = game(page, "resign", json!({}));
    assert_eq!(left["stage"], "over");
    assert_eq!(
        game(
            &mut Playground::default(),
            "restore",
            json!({"saved": left["saved"]})
        ),
        left
    );
}

#[test]
fn a_player_that_needs_a_machine_is_refused_and_the_game_stays() {
    let page = &mut Playground::default();
    new_game(page, 5, ["human", "human"]);
    game(page, "point", json!({"point": 12}));
    for player in ["gtp:gnugo", "neural:model=a.net"] {
        let why = tell(page, "game", "seat", json!({"players": ["human", player]})).unwrap_err();
        assert!(why.contains("a page cannot"), "{why}");
    }
    assert_eq!(game(page, "owners", json!({"on": true}))["played"], 1);
}

#[test]
fn a_problem_is_judged_and_its_tally_outlasts_a_reload() {
    let problem = "(;SZ[9]AB[ea][eb][ac:ec]AW[da][ab:db])";
    let mut playground = Playground::default();
    let sgf = open(&mut playground, &problem.repeat(2))["saved"]["sgf"].clone();
    assert_eq!(game(&mut playground, "hint", json!({}))["hint"], 1);
    let tried = game(&mut playground, "point", json!({"point": 0}));
    assert_eq!(tried["stage"], "judging");
    let judged = game(&mut playground, "judge", json!({}));
    assert_eq!(judged["status"], "Wrong. Undo or retry to try again.");
    assert_eq!(judged["saved"]["sgf"], sgf);

    let next = reloaded(&game(&mut playground, "next", json!({})));
    assert_eq!(next["title"], "Problem 2 of 2");
    assert_eq!(next["tally"], judged["tally"]);
    assert_eq!(next["tally"].as_array().unwrap().len(), 1);

    let seated = game(
        &mut playground,
        "seat",
        json!({"players": ["random", "human"]}),
    );
    assert_eq!(reloaded(&seated)["stage"], "engine");
}
