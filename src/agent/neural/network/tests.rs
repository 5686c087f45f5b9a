//! The network against its training, and its features against positions with one right answer.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use super::convolution::{Convolution, Output, Scratch};
use super::features::features;
use super::forward::{Outputs, Workspace};
use super::groups::Groups;
use super::layers::{Channels, Matrix, Planes, TILE};
use super::*;
use crate::game::{BoardSetup, Game, GameKind};
use crate::util::random::seeded;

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

/// Each kind of vector that this processor has, and the plain code that needs none.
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
    narrower
        .into_iter()
        .flatten()
        .chain([best, Level::fallback()])
        .collect()
}

#[test]
fn every_vector_path_agrees_with_the_plain_one_and_that_with_training() {
    assert_agrees_with_training(&Network::built_in(), include_str!("expected.txt"));
}

#[test]
fn a_file_of_version_1_gives_the_outputs_that_it_always_did() {
    let file = include_bytes!("../../../../tests/released/v0_2/network.net");
    let expected = include_str!("../../../../tests/released/v0_2/network-outputs.txt");
    assert_agrees_with_training(&Network::read(file).unwrap(), expected);
}

fn assert_agrees_with_training(network: &Network, expected: &str) {
    let lines: Vec<&str> = expected.lines().collect();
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
            numbers(network.forward(
                features(&game, &mut Default::default()).cells(),
                &mut workspace,
            ))
        };
        let trained: Vec<f32> = outputs
            .split(' ')
            .map(|word| word.parse().unwrap())
            .collect();
        let gap = |ours: &[f32], theirs: &[f32]| {
            assert_eq!(ours.len(), theirs.len());
            ours.iter()
                .zip(theirs)
                .map(|(a, b)| (a - b).abs())
                .max_by(f32::total_cmp)
                .unwrap()
        };
        let plain = run(Level::fallback());
        // Training works in floating point, so these gaps are what quantization costs.
        let area = usize::from(game.size()).pow(2);
        let lead = 2 * area + 1;
        for (output, places, tolerance) in [
            ("logits", 0..area + 1, 0.08),
            ("ownership", area + 1..lead, 0.03),
            ("lead", lead..lead + 1, 0.2),
            ("sharpness", lead + 1..trained.len(), 0.01),
        ] {
            let gap = gap(&plain[places.clone()], &trained[places]);
            assert!(gap < tolerance, "{output}: {case}");
        }
        for level in levels() {
            assert!(gap(&run(level), &plain) < 0.0001, "{level:?}: {case}");
        }
    }
}

/// Convolves with Winograd's method in integers, and compares each output with the plain sum.
fn assert_convolves(filters: &[Matrix; 9], input: &Planes, tolerance: f32) {
    let side = input.side;
    let convolution = Convolution::new(filters, Channels::default());
    let plain_sum = |x: usize, y: usize, output: usize| {
        let mut sum = 0.0;
        for (place, matrix) in filters.iter().enumerate() {
            let x = (x + place % 3).wrapping_sub(1);
            let y = (y + place / 3).wrapping_sub(1);
            if x < side && y < side {
                for (value, weights) in input.row(y)[x].0.iter().zip(matrix) {
                    sum += value.max(0.0) * weights.0[output];
                }
            }
        }
        sum
    };
    for level in levels() {
        let mut scratch = Scratch::new(side);
        let mut result = Planes::new(side);
        dispatch!(level, simd => {
            scratch.input.set_relu_of(simd, input);
            convolution.apply(simd, &mut scratch, &convolution.bias, Output::Replace, &mut result);
        });
        for y in 0..side {
            for (x, point) in result.row(y).iter().enumerate() {
                for (output, &value) in point.0.iter().enumerate() {
                    let gap = (value - plain_sum(x, y, output)).abs();
                    assert!(gap <= tolerance, "{level:?}: {gap} at {x},{y} of {side}");
                    assert!(value <= result.largest);
                }
            }
        }
    }
}

/// A board whose activations are at most 1.
fn planes(side: usize, mut point_at: impl FnMut(usize, usize) -> Channels) -> Planes {
    let mut planes = Planes::new(side);
    planes.largest = 1.0;
    for y in 0..side {
        for x in 0..side {
            planes.tile_row_mut(x - x % TILE, y)[x % TILE] = point_at(x, y);
        }
    }
    planes
}

#[test]
fn a_convolution_agrees_with_the_plain_sum() {
    let mut rng = seeded(1);
    let mut random = || Channels(from_fn(|_| rng.random_range(-1.0..1.0)));
    for side in [2, 4, 9, 13, 19] {
        let filters = from_fn(|_| from_fn(|_| random()));
        // The sums are about 4 in size.
        assert_convolves(&filters, &planes(side, |_, _| random()), 0.06);
    }
}

#[test]
fn the_largest_transformed_values_do_not_overflow() {
    // The second row of Bᵀ is 0, −4, −4, 1, 1, 0, so these blocks of 2×2 points make it largest.
    let blocks = planes(8, |x, y| Channels([f32::from(x / 2 % 2 == y / 2 % 2); _]));
    // The sums reach 160.
    assert_convolves(&[[Channels([1.0; _]); _]; 9], &blocks, 0.5);
    assert_convolves(&[[Channels::default(); _]; 9], &blocks, 0.0);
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
        (with(17, &[0xff; 4]), "not a number"),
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

#[test]
fn a_group_reaches_across_a_diagonal_and_a_jump_but_not_a_cut() {
    let game = position("X.X.. .X... ..... ..OX. ..XO.");
    let mut groups = Groups::default();
    groups.find(features(&game, &mut Default::default()).cells(), 5);
    let letter = |group: &Option<u16>| group.map_or('.', |group| char::from(b'a' + group as u8));
    let rows: Vec<String> = groups
        .of_point
        .chunks(5)
        .map(|row| row.iter().map(letter).collect())
        .collect();
    assert_eq!(rows, ["aaaa.", "aaa..", ".abc.", ".bbcc", ".ddee"]);
}
