//! The network against its training, and its features against positions with one right answer.

use fearless_simd::Level;

use super::features::features;
use super::forward::{Outputs, Workspace};
use super::*;
use crate::game::{BoardSetup, Game, GameKind};

fn numbers(
    Outputs {
        logits,
        ownership,
        lead,
        sharpness,
    }: Outputs,
) -> Vec<f32> {
    [logits, ownership, vec![lead, sharpness]].concat()
}

/// Each kind of vector that this processor has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let narrower = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let narrower = [None];
    narrower.into_iter().flatten().chain([best]).collect()
}

#[test]
fn every_vector_path_agrees_with_the_plain_one_and_that_with_training() {
    let lines: Vec<&str> = include_str!("expected.txt").lines().collect();
    assert_eq!(lines.len(), 6);
    for [case, outputs] in lines.as_chunks().0 {
        let words: Vec<&str> = case.split(' ').collect();
        let mut game = Go::new(words[0].parse().unwrap(), 0.0)
            .unwrap()
            .with_rules(words[1].parse().unwrap());
        words[2..]
            .iter()
            .for_each(|name| game.play(game.parse_move(name).unwrap()));
        let run = |level| {
            let mut workspace = Workspace::new(game.size().into());
            workspace.level = level;
            numbers(Network::built_in().forward(
                features(&game, &mut Default::default()).cells(),
                &mut workspace,
            ))
        };
        let gap = |ours: &[f32], theirs: &[f32]| {
            assert_eq!(ours.len(), theirs.len());
            ours.iter()
                .zip(theirs)
                .map(|(a, b)| (a - b).abs())
                .max_by(f32::total_cmp)
                .unwrap()
        };
        let plain = run(Level::fallback());
        let trained = outputs
            .split(' ')
            .map(|word| word.parse().unwrap())
            .collect::<Vec<_>>();
        assert!(gap(&plain, &trained) < 0.005, "{case}");
        for level in levels() {
            assert!(gap(&run(level), &plain) < 0.005, "{level:?}: {case}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused() {
    let whole = include_bytes!("built-in.net");
    let with = |place: usize, bytes: &[u8]| {
        [&whole[..place], bytes, &whole[place + bytes.len()..]].concat()
    };
    for (bytes, why) in [
        (b"g170-b6c96".to_vec(), "not a network"),
        (with(15, &[9]), "version 9"),
        (with(16, &[255]), "255 blocks"),
        (with(17, &f32::NAN.to_le_bytes()), "not a number"),
        (whole[..whole.len() - 1].to_vec(), "length is wrong"),
        ([whole, &[0][..]].concat(), "length is wrong"),
    ] {
        assert!(
            Network::read(&bytes).is_err_and(|error| error.contains(why)),
            "{why}"
        );
    }
}

fn position(rows: &str) -> Go {
    let mut game = Go::new(rows.split_whitespace().count() as u8, 0.5).unwrap();
    game.read_position(&format!("{rows} X"), GameKind::Go)
        .unwrap();
    game
}

#[test]
fn a_ladder_is_shown_unless_a_stone_breaks_it() {
    let ladder_points = |rows: &str| {
        let facts = features(&position(rows), &mut Default::default());
        [17, 18].map(|bit| {
            facts
                .iter()
                .filter(|(_, bits)| *bits >> bit & 1 == 1)
                .map(|(point, _)| facts.size().name(point))
                .collect::<String>()
        })
    };
    let rest = "......... ......... ......... ...X..... ..XO..... ....X.... .........";
    assert_eq!(
        ladder_points(&format!("......... ......... {rest}")),
        ["D3", "E3D2"]
    );
    assert_eq!(
        ladder_points(&format!(
            "......... .......O. {}",
            rest.replacen("......... ", ".......O. ", 1)
        ))[1],
        "E3"
    );
}

#[test]
fn seki_lives_and_bent_four_in_the_corner_dies() {
    let dead = |rows| {
        let game = position(rows);
        let names = game
            .dead_stones(&game.estimate_ownership())
            .into_iter()
            .map(|point| game.board().size().name(point));
        names.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        dead(
            "O.XO..... O.XO.O.O. OOXOO.... XOOXO.O.. XXXXOOOOO .X.XXXXXX ......... .X..X..X. ........."
        ),
        ""
    );
    assert_eq!(
        dead(
            "XX.OX.XO. XOOOX.XO. .OXXXXXO. OOX..XOOO XXX.XXO.. ..XXXOO.O .X.XOO... ..XXO..O. ..XOO...."
        ),
        "D9 B8 C8 D8 B7 A6 B6"
    );
}
