//! Random mazes, written in every form that people keep them in, read back the same.

use gomaze::maze::Maze;
use proptest::prelude::*;

use crate::maze_files::outline;
use crate::maze_writers::{
    Board, boards, drawings, expected, lattice, line_walls, lists, pictures, rows, surroundings,
};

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
        ("# My maze\n#\nS..#\n...G", "S..#/...G"),
        (
            "# Maze 1\n#      \n  S#  G\n   #   ",
            "#....../..S#..G/...#...",
        ),
        ("S,X,G\n,X,\n,X,\n,,\nS = start, G = goal", "S#G/.#./.#."),
        ("S,X,G\n,,\n,X,", "S#G/.../.#."),
        ("S,X,G\n.,.,.\n,,\n,,", "S#G/..."),
        ("S True False\nFalse False G", "S#./..G"),
        (
            "board = [[False, True], ['S', 'G']]\ndiagonal = False",
            ".#/SG",
        ),
        (
            "board = [(0, 1), (0, 0)]\nstart = (0,0)\ngoal = (1, 1)",
            "S#/.G",
        ),
        ("; 1\n\n1\n2 3\nS.#\n..G\n0 0", "S.#/..G"),
        ("0,S,\n1,G,\n0,0,", ".S/#G/.."),
        ("# 2 2\nS 1.0e+00\n0.0e+00 G", "S#/.G"),
        ("\"\",\"V1\",\"V2\"\n\"1\",S,1\n\"2\",0,G", "S#/.G"),
        (
            "+---+---+\n| S | G |\n|   |   |\n|       |\n+---+---+",
            "#####/#S#G#/#.#.#/#...#/#####",
        ),
        ("S,X,G\n,X,\n,,\nX,wall,", "S#G/.#."),
        ("S,X,G\n,X,\n,,\nWall,X,", "S#G/.#."),
        (
            "S,X,G\n,X,\n,,\nLegend:,,\nX,wall,\nS,start,\nG,goal,",
            "S#G/.#.",
        ),
        ("S,1,G\n0,0,0\n,,\n1,wall,\n0,free,", "S#G/..."),
        ("S,,X,,G\n,,X,,\n,,,,\nLegend,,,,\nX,wall,,,", "S.#.G/..#.."),
        ("S,wall,\n,wall,G\n,,wall", "S#./.#G/..#"),
        (
            "X,X,X,X,X\nX,S,,G,X\nX,X,X,X,X\n,,,,\nSteps,6,,,",
            "#####/#S.G#/#####",
        ),
        (
            "X,X,X,X,X\nX,S,,G,X\nX,X,X,X,X\n\nX,wall,,,\nS,start,,,",
            "#####/#S.G#/#####",
        ),
        (
            "Labyrinth,,,,\nX,X,X,X,X\nX,S,,G,X\nX,X,X,X,X",
            "#####/#S.G#/#####",
        ),
        ("S,0,1,,1 = wall\n0,0,1,,0 = free\n0,0,G,,", "S.#/..#/..G"),
        (
            "maze = [\n # [1, 1, 1],\n ['S', 1, 0],\n # [1, 1, 1],\n [0, 0, 'G'],\n #[1, 1, 1]\n]",
            "S#./..G",
        ),
        ("S.X\n.XG\n,,,", "S.#/.#G/..."),
        ("S X\nX G", "S#/#G"),
        ("S,,X\n,X,X\nX,,G", "S.#/.##/#.G"),
        ("S\t\tX\nX\t\tG", "S.#/#.G"),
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
        ("# My maze\n#\nS  #\n   G", (2, 1), "`spaces floor`"),
        (",,\nS,X,G", (1, 1), "`spaces floor` to keep it"),
        ("S,X,G,\nX,,X,", (1, 1), "`spaces gaps` to leave it out"),
        ("door,X,X\nS,,G", (1, 1), "\"door\" is not a stone"),
        ("S,X,G,,X,wall\n,X,,,,", (1, 10), "looks like a legend"),
        ("S,X,G\n,X,\nX,wall,", (3, 3), "looks like a legend"),
        ("S,X,G\n,X,\n,,\nX,door,", (4, 3), "with no commas"),
        ("S,.,G\n.,X,#REF!", (2, 5), "\"#REF!\" is not a stone"),
        ("[[0,1,0,\n[0,0,0],\n[0,1,0]]", (2, 2), "is not a row"),
        (
            "name = 'x'\nboard = '''\nS G\n",
            (2, 9),
            "''' is never closed",
        ),
        ("board = [[0, 1],\n[0 0]]", (2, 2), "TOML"),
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
        (b"\0\0\0\x18ftypheic=", "HEIC"),
        (b"PK\x03\x04\x14\0=", "spreadsheet"),
        (b"II*\0\x08\0", "TIFF"),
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
        let mut writer = png::Encoder::new(&mut bytes, side, side)
            .write_header()
            .unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
        drop(writer);
        bytes
    };
    let mut files = vec![
        (b"P5 99999 99999 255\n".to_vec(), "limit"),
        (b"P2 8193 1 255\n0".to_vec(), "limit"),
    ];
    if cfg!(feature = "pictures") {
        files.extend([(png(1 << 30), "limit"), (png(8193), "limit")]);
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
fn a_board_of_arrays_takes_memory_in_proportion_to_its_file() {
    let rows = format!("[{}1],\n", "0, ".repeat(299)).repeat(300);
    for key in ["board", "grid"] {
        let text = format!("{key} = [\n{rows}]");
        let read = || assert_eq!(Maze::map_from_bytes(text.as_bytes()).unwrap().height(), 300);
        let bytes = allocation_counter::measure(read).bytes_max;
        assert!(bytes < 12 * text.len() as u64, "{key}: {bytes}");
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
