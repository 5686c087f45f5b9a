//! Makes random boards, and writes them in the forms that people keep them in.

use gomaze::board::Point;
use proptest::prelude::*;

/// Rows of `#`, `.`, `S` and `G`.
pub type Board = Vec<Vec<char>>;

prop_compose! {
    /// With a wall in the first and last row and column, since a blank margin is no part of a board.
    pub fn boards()(width in 6..28_usize, height in 4..14_usize, walls in 0.15..0.5, is_framed in any::<bool>())
        (mut cells in prop::collection::vec(prop::bool::weighted(walls), width * height),
         ends in prop::sample::subsequence((width + 1..width * (height - 1) - 1).collect::<Vec<_>>(), 2).prop_shuffle(),
         width in Just(width), is_framed in Just(is_framed)) -> Board {
        let last = cells.len() - 1;
        cells[0] = true;
        cells[1] = true;
        cells[2] = false;
        cells[last - 1] = false;
        cells[last] = true;
        let is_border = |at: usize| at < width || at > last - width || (at + 1) % width < 2;
        let mut marks: Vec<char> = (0..=last).map(|at| if cells[at] || (is_framed && is_border(at)) { '#' } else { '.' }).collect();
        marks[ends[0]] = 'S';
        marks[ends[1]] = 'G';
        marks.chunks(width).map(<[char]>::to_vec).collect()
    }
}

pub fn expected(board: &Board) -> (Vec<Vec<u8>>, Point, Point) {
    let find = |end: char| {
        let mut places = (0..)
            .zip(board)
            .filter_map(|(y, row)| Some((row.iter().position(|&mark| mark == end)?, y)));
        places.next().map(|(x, y)| Point::new(x as u16, y)).unwrap()
    };
    let costs = board
        .iter()
        .map(|row| row.iter().map(|&mark| u8::from(mark != '#')).collect());
    (costs.collect(), find('S'), find('G'))
}

/// Each row with the wall, floor, start and goal spelled so, and joined by `between`.
pub fn rows(board: &Board, spelling: [&str; 4], between: &str) -> Vec<String> {
    let spell = |mark: &char| spelling["#.SG".find(*mark).unwrap()];
    board
        .iter()
        .map(|row| row.iter().map(spell).collect::<Vec<_>>().join(between))
        .collect()
}

fn column_letters(count: usize) -> Vec<String> {
    let letter = |index: usize| char::from(b'A' + (index % 26) as u8);
    (0..count)
        .map(|x| {
            if x < 26 {
                letter(x).to_string()
            } else {
                format!("A{}", letter(x))
            }
        })
        .collect()
}

pub fn drawings(board: &Board) -> Vec<Vec<String>> {
    let width = board[0].len();
    let dotted = ["X", ".", "S", "G"];
    let each = |rows: Vec<String>, change: &dyn Fn(usize, &str) -> String| -> Vec<String> {
        rows.iter()
            .enumerate()
            .map(|(y, row)| change(y, row))
            .collect()
    };
    let under = |header: String, rows: Vec<String>| [vec![header], rows].concat();
    let numbers: Vec<String> = (0..width).map(|x| x.to_string()).collect();
    let blank = ["x", "", "s", "g"];
    let bits = ["1", "0", "S", "G"];
    let table = each(rows(board, ["#", " ", "S", "G"], " | "), &|_, row| {
        format!("| {row} |")
    });
    let mut drawings = vec![
        rows(board, dotted, " "),
        rows(board, ["#", ".", "S", "E"], ""),
        rows(board, ["#", " ", "A", "B"], ""),
        rows(board, ["█", " ", "S", "F"], ""),
        rows(board, ["█", "░", "S", "G"], ""),
        rows(board, ["%", " ", "P", "."], ""),
        rows(board, ["⬛", "⬜", "S", "G"], ""),
        rows(board, ["＃", "．", "Ｓ", "Ｇ"], ""),
        rows(board, ["#", " ", "S", "G"], " "),
        rows(board, ["██", "  ", "S ", " G"], ""),
        each(rows(board, ["#", " ", "S", "G"], ""), &|_, row| {
            format!("    {row}")
        }),
        rows(board, bits, ""),
        rows(board, bits, " "),
        rows(board, ["1.0", "0.0", "S", "G"], " "),
        rows(board, ["\"X\"", "\".\"", "\"S\"", "\"G\""], ","),
        rows(board, ["wall", "", "Start", "Goal"], ","),
        each(rows(board, dotted, ","), &|y, row| {
            format!("{row}{}", ",".repeat(y % 3))
        }),
        each(rows(board, dotted, "\t"), &|_, row| format!("\t{row}\t\t")),
        under("sep=;".to_owned(), rows(board, blank, ";")),
        under(column_letters(width).join(","), rows(board, dotted, ",")),
        under(
            numbers.join(" "),
            each(rows(board, dotted, " "), &|y, row| format!("{y} {row}")),
        ),
        [
            vec![
                format!("|{}", " |".repeat(width)),
                format!("|{}", "---|".repeat(width)),
            ],
            table.clone(),
        ]
        .concat(),
        [
            vec![table[0].clone(), format!("|{}", ":-:|".repeat(width))],
            table[1..].to_vec(),
        ]
        .concat(),
    ];
    for between in [",", ";", "\t"] {
        let numbered = |first: usize, marks| {
            each(rows(board, marks, between), &|y, row| {
                format!("{}{between}{row}", y + first)
            })
        };
        drawings.push(rows(board, blank, between));
        drawings.push(under(
            format!("{between}{}", column_letters(width).join(between)),
            numbered(1, blank),
        ));
        drawings.push(under(
            format!("{between}{}", numbers.join(between)),
            numbered(0, bits),
        ));
    }
    drawings
}

pub fn lists(board: &Board) -> Vec<String> {
    let bare = ["1", "0", "'S'", "'G'"];
    let quoted = ["\"#\"", "\" \"", "\"S\"", "\"G\""];
    vec![
        format!("[[{}]]", rows(board, bare, ", ").join("], [")),
        format!(
            "maze = [\n    [{}],\n]\nprint(maze)",
            rows(board, bare, ", ").join("],  # a row\n    [")
        ),
        format!(
            "(({}))",
            rows(board, ["True", "False", "'S'", "'G'"], ", ").join("), (")
        ),
        format!(
            "[[{}]]",
            rows(board, ["'#'", "'.'", "'S'", "'G'"], " ").join("]\n [")
        ),
        format!("[{}]", rows(board, bare, ", ").join("]\n[")),
        format!(
            "{{\"name\": \"x\", \"grid\": [\n [\n  {}\n ]\n], \"size\": [1, 2]}}",
            rows(board, quoted, ",\n  ").join("\n ],\n [\n  ")
        ),
        format!(
            "[\"{}\"]",
            rows(board, ["#", " ", "S", "G"], "").join("\",\n \"")
        ),
        format!(
            "char maze[9][9] = {{{{{}}}}};",
            rows(board, ["'#'", "' '", "'S'", "'G'"], ",").join("},\n{")
        ),
    ]
}

pub fn surroundings(board: &Board, drawing: &[String]) -> Vec<String> {
    let text = drawing.join("\n");
    let width = board[0].len();
    let height = board.len();
    vec![
        format!("{text}\n"),
        format!("\u{FEFF}{}\r\n\x1a", drawing.join("\r\n")),
        format!("Homework 2, cost = steps\n=====\n\n{text}\n\nS = start, G = goal\n# = wall\n"),
        format!("{width} {height}\n{text}"),
        format!("Q7\n{text}\n// by me"),
        format!("# Maze\n\n- one\n\n```text\n{text}\n```\n\n1.\n"),
    ]
}

/// A board of (2w+1)×(2h+1) points, with a wall at each post and an open point in each cell.
pub fn lattice(board: &Board) -> Board {
    let width = board[0].len() * 2 + 1;
    let height = board.len() * 2 + 1;
    let mark = |x: usize, y: usize| match (x % 2, y % 2) {
        _ if x == 0 || y == 0 || x == width - 1 || y == height - 1 => '#',
        (0, 0) => '#',
        (1, 1) => {
            if "SG".contains(board[y / 2][x / 2]) {
                board[y / 2][x / 2]
            } else {
                '.'
            }
        }
        _ => {
            if board[(y / 2 + x) % board.len()][x / 2] == '#' {
                '#'
            } else {
                '.'
            }
        }
    };
    (0..height)
        .map(|y| (0..width).map(|x| mark(x, y)).collect())
        .collect()
}

pub fn line_walls(
    lattice: &Board,
    [post, dashes, bar]: [&str; 3],
    cell_height: usize,
) -> Vec<String> {
    let gap = dashes.chars().count();
    let row = |y: usize, is_marked: bool| {
        let part = |(x, &mark): (usize, &char)| match (x % 2, y % 2, mark) {
            (0, 0, _) => post.to_owned(),
            (0, _, mark) => if mark == '#' { bar } else { " " }.to_owned(),
            (.., '#') => dashes.to_owned(),
            (.., mark) => format!(
                "{:^gap$}",
                if mark == '.' || !is_marked { ' ' } else { mark }
            ),
        };
        lattice[y].iter().enumerate().map(part).collect::<String>()
    };
    let lines = |y: usize| {
        (0..if y % 2 == 1 { cell_height } else { 1 })
            .rev()
            .map(move |line| row(y, line == 0))
    };
    (0..lattice.len()).flat_map(lines).collect()
}

pub fn pictures(board: &Board) -> Vec<Vec<u8>> {
    let width = board[0].len();
    let height = board.len();
    let pixels = |dark: &[u8], light: &[u8]| -> Vec<u8> {
        board
            .iter()
            .flatten()
            .flat_map(|&mark| if mark == '#' { dark } else { light }.to_vec())
            .collect()
    };
    let netpbm = |kind: u8, white: &str, raster: Vec<u8>| {
        [
            format!("P{kind}\n# made by a test\n{width} {height}{white}\n").into_bytes(),
            raster,
        ]
        .concat()
    };
    let bits = |row: &Vec<char>| -> Vec<u8> {
        let byte = |eight: &[char]| {
            eight
                .iter()
                .enumerate()
                .map(|(x, &mark)| u8::from(mark == '#') << (7 - x))
                .sum::<u8>()
        };
        row.chunks(8).map(byte).collect()
    };
    let mut pictures = vec![
        netpbm(1, "", pixels(b"1", b"0")),
        netpbm(2, " 15", pixels(b"3 ", b"12\n")),
        netpbm(3, " 255", pixels(b"0 0 255 ", b"255 255 0 ")),
        netpbm(4, "", board.iter().flat_map(bits).collect()),
        netpbm(5, " 255", pixels(b"\n", b"\xCD")),
        netpbm(5, " 65535", pixels(&[1, 255], &[255, 1])),
        netpbm(6, " 255", pixels(&[90, 0, 0], &[200, 255, 200])),
    ];
    if cfg!(feature = "pictures") {
        use png::{BitDepth, ColorType};
        for (color, depth, data) in [
            (
                ColorType::Grayscale,
                BitDepth::Sixteen,
                pixels(&[1, 255], &[255, 1]),
            ),
            (
                ColorType::Rgb,
                BitDepth::Eight,
                pixels(&[0, 0, 200], &[255, 250, 220]),
            ),
            (
                ColorType::Rgba,
                BitDepth::Eight,
                pixels(&[0, 0, 0, 255], &[0; 4]),
            ),
            (
                ColorType::Indexed,
                BitDepth::One,
                board.iter().flat_map(bits).collect(),
            ),
        ] {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == ColorType::Indexed {
                encoder.set_palette(vec![255, 255, 255, 0, 0, 0]);
            }
            encoder
                .write_header()
                .unwrap()
                .write_image_data(&data)
                .unwrap();
            pictures.push(bytes);
        }
    }
    pictures
}
