//! Random mazes, written in every form that people keep them in, read back the same.

use gomaze::board::Point;
use gomaze::maze::Maze;
use proptest::prelude::*;

use crate::maze_files::outline;

/// Rows of `#`, `.`, `S` and `G`.
type Board = Vec<Vec<char>>;

prop_compose! {
    /// With a wall in the first and last row and column, since a blank margin is no part of a board.
    fn boards()(width in 6..28_usize, height in 4..14_usize, walls in 0.15..0.5, is_framed in any::<bool>())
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

fn expected(board: &Board) -> (Vec<Vec<u8>>, Point, Point) {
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
fn rows(board: &Board, spelling: [&str; 4], between: &str) -> Vec<String> {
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

fn drawings(board: &Board) -> Vec<Vec<String>> {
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

fn lists(board: &Board) -> Vec<String> {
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

fn surroundings(board: &Board, drawing: &[String]) -> Vec<String> {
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
fn lattice(board: &Board) -> Board {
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

fn line_walls(lattice: &Board, [post, dashes, bar]: [&str; 3], cell_height: usize) -> Vec<String> {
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

fn pictures(board: &Board) -> Vec<Vec<u8>> {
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

#[track_caller]
fn assert_reads_as(text: &str, board: &Board) {
    let maze: Maze = text
        .parse()
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(
        outline(&maze) == expected(board),
        "misread as {}×{}:\n{text}",
        maze.width(),
        maze.height()
    );
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_board_in_text_reads_back(board in boards()) {
        for drawing in drawings(&board) {
            surroundings(&board, &drawing).iter().for_each(|text| assert_reads_as(text, &board));
            // Trimming turns a row of floor into the blank line that parts two boards.
            let trimmed: Vec<&str> = drawing.iter().map(|row| row.trim_end()).collect();
            if !trimmed.contains(&"") {
                assert_reads_as(&trimmed.join("\n"), &board);
            }
        }
        lists(&board).iter().for_each(|text| assert_reads_as(text, &board));
    }

    #[test]
    fn walls_drawn_as_lines_read_back(board in boards()) {
        let points = lattice(&board);
        for (style, cell_height) in [(["+", "--", "|"], 1), (["o", "---", "|"], 1), (["+", "-", "|"], 1), (["┼", "────", "│"], 2)] {
            let drawing = line_walls(&points, style, cell_height);
            surroundings(&board, &drawing).iter().for_each(|text| assert_reads_as(text, &points));
        }
    }

    #[test]
    fn a_picture_reads_back_with_its_openings_as_the_ends(board in boards(), doors in (0..6_usize, 0..4_usize)) {
        let mut points = lattice(&board);
        points.iter_mut().flatten().filter(|mark| **mark != '#').for_each(|mark| *mark = '.');
        points[0][2 * doors.0 + 1] = 'S';
        *points[2 * doors.1 + 1].last_mut().unwrap() = 'G';
        for picture in pictures(&points) {
            prop_assert_eq!(outline(&Maze::from_bytes(&picture).unwrap()), expected(&points));
        }
        assert_reads_as(&rows(&points, ["#", " ", " ", " "], "").join("\n"), &points);
        assert_reads_as(&rows(&points, ["1", "0", "0", "0"], ",").join("\n"), &points);
    }

    #[test]
    fn two_boards_are_never_one(first in boards(), form in 0..23_usize, gap in prop::sample::select(vec!["\n\n", "\n\nSecond maze\n", "\nSecond maze\n"])) {
        let drawing = drawings(&first).swap_remove(form).join("\n");
        let error = format!("{drawing}{gap}{drawing}").parse::<Maze>().unwrap_err();
        prop_assert!(error.to_string().contains("the option `index 1`"), "{error}\n{drawing}");
    }
}

#[test]
fn small_boards_read_as_people_mean_them() {
    for (text, meant) in [
        ("S  #\n#  G", "S..#/#..G"),
        ("board = '''\n  S  #\n  #  G\n'''", "S..#/#..G"),
        ("S   #\n#   G", "S...#/#...G"),
        ("S ###\n# ###\n# G##", "S.###/#.###/#.G##"),
        ("S#\n\n #G", "S#./.../.#G"),
        (" S#\n #G", ".S#/.#G"),
        ("#####\n# Level 1\n#####\n\nS #G\n  #", "S.#G/..#."),
        ("######\n# Mine #\n######\nS.\n.G", "S./.G"),
        ("# Mine\n####\n#SG#\n####", "####/#SG#/####"),
        ("# My maze\n#\nS  #\n   G", "S..#/...G"),
        ("; 1\n\n1\n2 3\nS.#\n..G\n0 0", "S.#/..G"),
        ("0,S,\n1,G,\n0,0,", ".S/#G/.."),
        ("# 2 2\nS 1.0e+00\n0.0e+00 G", "S#/.G"),
        ("\"\",\"V1\",\"V2\"\n\"1\",S,1\n\"2\",0,G", "S#/.G"),
        (
            "+---+---+\n| S | G |\n|   |   |\n|       |\n+---+---+",
            "#####/#S#G#/#.#.#/#...#/#####",
        ),
        ("S.X\n.XG\n,,,", "S.#/.#G/..."),
        ("S X\nX G", "S#/#G"),
        ("S,,X\n,X,X\nX,,G", "S.#/.##/#.G"),
        ("S\t\tX\nX\t\tG", "S.#/#.G"),
        (",,\nS,X,G", ".../S#G"),
        ("S . X\n\n. . .\n\nX . G", "S.#/.../#.G"),
        ("S.#  <- start here\n...\n#.G  (the goal)", "S.#/.../#.G"),
        ("My maze,,\n,,\nS,,X\nX,,G", "S.#/#.G"),
        ("S,.,X,,walls are X\n.,.,G,,", "S.#/..G"),
        ("+---+\n|S.#|\n|#.G|\n+---+", "S.#/#.G"),
        (
            "+---+---+\n| S | # |\n+---+---+\n|   | G |\n+---+---+",
            "S#/.G",
        ),
        ("+  +--+\n|     |\n+--+  +", "#S###/#...#/###G#"),
        ("++++\n+S +\n++ +", "####/#S.#/##G#"),
        ("%%%%%\n%Po.%\n%%G%%", "#####/#S.G#/##.##"),
        ("Type your maze below\nVersion 2\nS.\n.G", "S./.G"),
        ("width 3\nheight 2\nS.#\n..G", "S.#/..G"),
        ("4 2\nS#\n #G", "S#../.#G."),
        ("maze = \"\"\"\nS.#\n..G\n\"\"\"", "S.#/..G"),
        (
            "o---o---o---o\n|           |\no   o   o   o\n|           |\no   o   o   o\n|   |       |\no---o---o---o",
            "#######/#.....#/#.#.#.#/#..G..#/#.#.#.#/#S#...#/#######",
        ),
    ] {
        assert_reads_as(
            text,
            &meant.split('/').map(|row| row.chars().collect()).collect(),
        );
    }
    let dos = Maze::from_bytes(b"\xDB\xDB\xDB\r\nS G\r\n\xDB\xDB\xDB\r\n\x1a\0\0").unwrap();
    assert_eq!(outline(&dos).0, [[0; 3], [1; 3], [0; 3]]);
    assert_eq!(
        outline(&Maze::from_bytes(b"S\x81\x9c.\n..G").unwrap()).0,
        [[1, 0, 1], [1; 3]]
    );
}

#[test]
fn a_doubt_or_a_fault_is_refused_at_its_place() {
    for (text, place, words) in [
        (
            "S #\n# G",
            (1, 1),
            "`spaces floor` or the option `spaces gaps`",
        ),
        ("O,O,G\nS,X,O", (1, 1), "`floor O` or the option `wall O`"),
        ("2 2\nS.\n.G\n2 2\nS#\n.G", (5, 1), "`index 1`"),
        ("~~~~~~~\nS.....G\n.......", (1, 1), "'~' is not a stone"),
        ("S,1,7\n0,0,G", (1, 5), "`costs`"),
        ("S.G\n.#G", (2, 3), "`any_goal`"),
        ("010\n000\n\n000\n010", (4, 1), "holds 2 boards"),
        (
            "[[[0,1,0],[0,0,0]],\n[[0,0,0],[0,1,0]]]",
            (2, 3),
            "holds 2 boards",
        ),
        ("[[0,1,0],\n[0,0,0],\n[0,", (2, 2), "breaks off"),
        (
            "3 3\nS..\n..G",
            (1, 1),
            "gives the size 3×3, but the board is 3×2",
        ),
        ("S...\n.hey\n...G", (2, 2), "'h' is not a stone"),
        ("+--+--+\n|S   |G|\n+--+  +", (2, 6), "between two posts"),
        ("Dear all,\nsee you soon.", (1, 1), "no board"),
        ("name = “x”\nboard = 'SG'", (1, 8), "smart quotes"),
        ("board = ‘‘‘\nS G\n’’’", (1, 9), "smart quotes"),
    ] {
        let error = text.parse::<Maze>().unwrap_err();
        assert!(error.to_string().contains(words), "{error}\n{text}");
        assert!(!error.to_string().contains(" --"), "{error}");
        assert_eq!(error.line_and_column(), Some(place), "{error}");
    }
}

#[test]
fn a_kind_that_is_not_read_is_named() {
    let files: [(&[u8], &str); 6] = [
        (b"\xFF\xD8\xFF\xE0\0\x10JFIF=", "JPEG"),
        (b"PK\x03\x04\x14\0=", "spreadsheet"),
        (b"BM6\0\0\0", "BMP"),
        (b"%PDF-1.4\na = b", "PDF"),
        (b"<svg width=\"3\">", "SVG"),
        (b"\x7fELF\x02\x01\x01\0\0", "binary file"),
    ];
    for (bytes, kind) in files {
        let message = Maze::from_bytes(bytes).unwrap_err().to_string();
        assert!(
            message.contains(kind) && message.contains("does not read"),
            "{message}"
        );
    }
}

#[test]
fn a_picture_that_only_claims_to_be_huge_allocates_nothing() {
    let png = |side: u32| {
        let mut bytes = Vec::new();
        drop(
            png::Encoder::new(&mut bytes, side, side)
                .write_header()
                .unwrap(),
        );
        bytes
    };
    let mut files = vec![
        (b"P5 99999 99999 255\n".to_vec(), "limit"),
        (b"P2 8192 8192 255\n0".to_vec(), "too short"),
    ];
    if cfg!(feature = "pictures") {
        files.extend([(png(1 << 30), "limit"), (png(8192), "too short")]);
    }
    for (bytes, why) in files {
        let read = || {
            assert!(
                Maze::from_bytes(&bytes)
                    .unwrap_err()
                    .to_string()
                    .contains(why)
            )
        };
        assert!(allocation_counter::measure(read).bytes_max < 200_000);
    }
}

#[test]
fn a_map_with_corners_has_cliffs_but_for_its_ramps() {
    let heights = "22333\n".repeat(4);
    let map = format!(
        "type octile-corner\nheight 4\nwidth 5\nmap\n{heights}GGGTW\nGgGSW\nGGGOW\nWWWWW\n"
    );
    let map = Maze::map_from_bytes(map.as_bytes()).unwrap();
    assert_eq!(outline(&map).0, [[1, 0, 1, 0], [1, 1, 1, 1], [1, 0, 1, 0]]);
}
