//! The rules of Go against GNU Go's.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::{Command, Stdio};

use gomaze::agent::{Agent, RandomPlayer, Turn};
use gomaze::board::{Color, Point};
use gomaze::game::Game;
use gomaze::game::go::{Go, Move};

/// GTP commands that play a random game, each with the words that it should be answered with.
fn script(seed: u64) -> Vec<(String, BTreeSet<String>)> {
    let size = if seed.is_multiple_of(100) {
        19
    } else {
        [5, 6, 7, 9][seed as usize % 4]
    };
    let mut game = Go::new(size, 7.5).unwrap();
    let mut player = RandomPlayer::new(seed);
    let mut script = vec![
        (format!("boardsize {size}"), BTreeSet::new()),
        ("clear_board".to_owned(), BTreeSet::new()),
    ];
    while game.final_score().is_none() && script.len() < 1600 {
        let color = game.to_play();
        let legal = game
            .moves()
            .into_iter()
            .filter(|&mv| mv != Move::Pass)
            .map(|mv| game.move_name(mv));
        script.push((format!("all_legal {color}"), legal.collect()));
        let mv = player
            .choose(&game, &Turn::default())
            .unwrap()
            .choice
            .unwrap();
        script.push((
            format!("play {color} {}", game.move_name(mv)),
            BTreeSet::new(),
        ));
        game.play(mv);
        for &side in Color::ALL {
            let points =
                (0..size.into()).flat_map(|y| (0..size.into()).map(move |x| Point::new(x, y)));
            let stones = points.filter(|&point| game.stone(point) == Some(side));
            script.push((
                format!("list_stones {side}"),
                stones
                    .map(|point| game.move_name(Move::Place(point)))
                    .collect(),
            ));
        }
    }
    script
}

#[test]
#[ignore = "needs GNU Go"]
fn legal_moves_and_captures_agree_on_1000_random_games() {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    for batch in 0..20 {
        let script: Vec<_> = (50 * batch..50 * (batch + 1)).flat_map(script).collect();
        let mut gnugo = Command::new("gnugo");
        gnugo
            .args(["--mode", "gtp", "--positional-superko"])
            .env("PATH", &path);
        let mut gnugo = gnugo
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("GNU Go is installed");
        let mut stdin = gnugo.stdin.take().unwrap();
        let commands = script
            .iter()
            .map(|step| format!("{}\n", step.0))
            .collect::<String>();
        std::thread::spawn(move || stdin.write_all(commands.as_bytes()));
        let output = String::from_utf8(gnugo.wait_with_output().unwrap().stdout).unwrap();
        let replies: Vec<&str> = output.split_terminator("\n\n").collect();
        assert_eq!(replies.len(), script.len());
        for ((command, expected), reply) in script.iter().zip(replies) {
            let words = reply
                .strip_prefix('=')
                .unwrap_or_else(|| panic!("{command}: {reply}"))
                .split_whitespace();
            assert_eq!(
                &words.map(str::to_owned).collect::<BTreeSet<_>>(),
                expected,
                "{command}"
            );
        }
    }
}
