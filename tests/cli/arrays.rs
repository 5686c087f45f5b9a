//! Float costs in files, and NumPy's arrays.

use serde_json::json;

use crate::{Scratch, gomaze};

const INF: f64 = f64::INFINITY;
/// From the top left to the top right, the way round costs 0.25 + 0.5 + 300 + 2.
const COSTS: [f64; 6] = [7.0, INF, 2.0, 0.25, 0.5, 300.0];
const ENDS: &str = "--start 0,0 --goal 2,0 --algo astar";

/// A file in version 1.0 of NumPy's format.
fn npy(kind: &str, is_fortran: bool, shape: &str, data: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {kind}, 'fortran_order': {order}, 'shape': {shape}, }}");
    let header = format!("{header:117}\n");
    let length = (header.len() as u16).to_le_bytes();
    [
        b"\x93NUMPY\x01\0",
        &length[..],
        header.as_bytes(),
        &Vec::from_iter(data),
    ]
    .concat()
}

fn doubles(numbers: [f64; 6]) -> Vec<u8> {
    npy(
        "'<f8'",
        false,
        "(2, 3)",
        numbers.into_iter().flat_map(f64::to_le_bytes),
    )
}

fn cost(file: impl Into<Vec<u8>>, flags: &str) -> serde_json::Value {
    gomaze(&format!("solve - {ENDS} --json {flags}"), file)
        .exits(0)
        .json()[0]["results"][0]["cost"]
        .clone()
}

#[test]
fn the_same_costs_read_alike_in_every_form() {
    let by_columns = [0, 3, 1, 4, 2, 5].map(|index| COSTS[index] as f32);
    let fortran = npy(
        "'>f4'",
        true,
        "(2, 3)",
        by_columns.into_iter().flat_map(f32::to_be_bytes),
    );
    let toml = "board = '''\n. X .\n. . .\n'''\npoint_costs = '''\n7 inf 2\n0.25 0.5 300\n'''";
    let legend =
        "board = '''\n. X 2\n~ ^ %\n'''\ncosts = { '2' = 2, '~' = 0.25, '^' = 0.5, '%' = 300 }";
    for (file, flags) in [
        (doubles(COSTS), ""),
        (fortran, "--costs"),
        (
            npy(
                "'<f4'",
                false,
                "(2, 3)",
                [7.0, 0.1, 2.0, 0.25, 0.5, 300.0]
                    .into_iter()
                    .flat_map(f32::to_le_bytes),
            ),
            "--wall 0.1",
        ),
        ("7.5,,2\n0.25,0.5,300\n".into(), "--costs --wall blank"),
        (
            doubles([7.0, f64::NAN, 2.0, 0.25, 0.5, 300.0]),
            "--wall nan",
        ),
        ("7,inf,2\n0.25,0.5,300\n".into(), "--costs"),
        (
            "7.0e+00 9.5 2.0e+00\n2.5e-01 5.0e-01 3.0e+02\n".into(),
            "--costs --wall 9.50",
        ),
        ("[[7, np.inf, 2], [0.25, 0.5, 300.]]".into(), "--costs"),
        (toml.into(), ""),
        (legend.into(), ""),
    ] {
        assert_eq!(cost(file, flags), json!(302.75), "{flags}");
    }
}

#[test]
fn an_array_of_bits_holds_walls_as_a_board_in_text_does() {
    let bits = [0, 1, 0, 0, 0, 0];
    assert_eq!(cost(npy("'|b1'", false, "(2, 3)", bits), ""), 4);
    assert_eq!(
        cost(
            npy("'|u1'", false, "(2, 3)", bits.map(|bit| 1 - bit)),
            "--wall 0"
        ),
        4
    );
    assert_eq!(
        cost(
            npy("'|b1'", false, "(2, 3)", bits.map(|bit| 1 - bit)),
            "--floor True"
        ),
        4
    );
    gomaze(
        &format!("solve - {ENDS}"),
        npy("'|i1'", false, "(2, 3)", bits),
    )
    .says("1 as wall; 0 as floor");
}

#[test]
fn a_faulty_array_is_refused_with_its_cause() {
    let whole = doubles(COSTS);
    for (file, cause) in [
        (
            doubles([1.5, 1.0, 1.0, 1.0, 1.0, f64::NAN]),
            "row 1, column 2 of the array holds NaN",
        ),
        (doubles([1.5, 0.0, 1.0, 1.0, 1.0, 1.0]), "--wall=0"),
        (doubles([1.5, -2.0, 1.0, 1.0, 1.0, 1.0]), "holds -2,"),
        (whole[..whole.len() - 1].to_vec(), "cut short"),
        (whole[..7].to_vec(), "not the header"),
        (npy("'<f8'", false, "(6,)", []), "two dimensions"),
        (npy("'<f8'", false, "(0, 3)", []), "a side runs from 1"),
        (
            npy("'<f8'", false, "(99999999999, 99999999999)", []),
            "not the header",
        ),
        (npy("'<f2'", false, "(2, 3)", []), "16 bits"),
        (npy("'|O'", false, "(2, 3)", []), "plain numbers"),
        (npy(&"[".repeat(300), false, "(2, 3)", []), "not the header"),
    ] {
        gomaze(&format!("solve - {ENDS}"), file).refuses(cause);
    }
}

#[test]
fn faulty_costs_in_text_are_refused_at_their_place() {
    let refused = |file: &str, flags: &str, cause: &str| {
        gomaze(&format!("solve - {ENDS} {flags}"), file).refuses(cause);
    };
    refused("1,5;2,25;3,0\n1,75;2,5;3,5\n", "--costs", "decimal point");
    refused("1,2,3\n1,-0.5,3\n", "--costs", "-0.5 is not a cost");
    let toml = |costs: &str| format!("board = '. . .'\npoint_costs = '''\n{costs}\n'''");
    refused("1.5,,3\n1,2,3\n", "--costs", "--wall blank");
    refused(&toml("1 inf 2"), "", "with a stone on the board");
    refused(&toml("1 2"), "", "this row has 2 costs");
    refused(&toml("1 0 2"), "", "3:3");
    refused(&toml("1 2 3\n1 2 3"), "", "these costs have 2");
}

#[test]
fn tiny_costs_are_shown_compared_and_saved_without_loss() {
    let scratch = Scratch::new();
    let file = scratch.write("a.npy", doubles([1e-9, 9e-9, 1e-9, 1e-9, 1e-9, 1e-9]));
    let solve = format!("solve {file} --start 0,0 --goal 2,0");
    gomaze(&solve, "")
        .exits(0)
        .says("(cost 4e-9)")
        .says("+150.0 %")
        .says("costs 9e-9")
        .says("counts each step at 1e-9");
    gomaze(&format!("{solve} --algo hierarchy"), "").refuses("whole costs");
    for ending in ["toml", "sgf"] {
        let saved = scratch.path(&format!("saved.{ending}"));
        gomaze(&format!("{solve} --out {saved}"), "").exits(0);
        gomaze(&format!("solve {saved}"), "")
            .exits(0)
            .says("(cost 4e-9)");
    }
    gomaze(&format!("{solve} --trace {}", scratch.path("t.md")), "").exits(0);
    assert!(scratch.read("t.md").contains("| 4e-9 | 0 | 4e-9 |"));
    gomaze(&format!("field {file} --goal 2,0"), "").says("at cost 4e-9");
    let field = gomaze(&format!("field {file} --goal 2,0 --json"), "");
    assert_eq!(field.json()[0]["costs"][0], json!([4e-9, 1e-9, 0]));
}
