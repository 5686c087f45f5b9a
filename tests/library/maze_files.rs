use gomaze::board::Point;
use gomaze::maze::{Maze, ReadOptions, Spaces};
use proptest::prelude::*;

/// Costs by row, with 0 for a stone, and the two ends.
pub fn outline(maze: &Maze) -> (Vec<Vec<u8>>, Point, Point) {
    let row = |y| {
        (0..maze.width())
            .map(|x| maze.cost(Point::new(x, y)).unwrap_or(0))
            .collect()
    };
    (
        (0..maze.height()).map(row).collect(),
        maze.start(),
        maze.goal(),
    )
}

#[test]
fn every_form_of_a_board_reads_the_same() {
    let expected = (
        vec![vec![1, 0, 1], vec![1, 1, 0]],
        Point::new(0, 1),
        Point::new(2, 0),
    );
    for text in [
        "board = '''\n. X G\nS . O\n'''",
        "board = '''\r\n\t.\tx\tg\r\n\r\n\ts\t+\t@ \r\n'''\r\n",
        "\u{FEFF}board = \"\"\"\n  ·●G\n  S,○\"\"\"",
        "board = \".#G\\nS.#\"",
        "board = '''\n., X, G,\nS, ., X,\n'''",
        "board = '''\n.;X;G\nS;,;X\n'''",
        "board = '''\n0 1 G\nS 0 1\n'''",
        "board = ['. X G', 'S . X']",
        "  A B C\n\n2 . X G\n\n1 S . X\n\n  A B C",
        "# my maze\n . X G\n S . X\n",
        "(;SZ[3:2]AB[ba]LB[ab:S][ca:g];W[cb])",
        "(;SZ[3:2]AW[ba][cb]TR[ab]SQ[ca])",
        "board = [[0, 1, 0], [0, 0, 1]]\nstart = 'a1'\ngoal = [2, 0]",
        "board = [['.', 'X', 'G'], ['.', '.', 'X']]\nstart = '0,1'",
        "board = '''\n   A B C\n 2 :(X)G\n 1 S * O\n'''",
        "board = '''\n   A B C\n 2 . X G 2     WHITE (O) has captured 0 stones\n 1 S . O 1     BLACK (X) has captured 12 stones\n   A B C\n'''",
    ] {
        let maze: Maze = text
            .parse()
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert_eq!(outline(&maze), expected, "{text}");
        let utf16: Vec<u8> = format!("\u{FEFF}{}", text.trim_start_matches('\u{FEFF}'))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(Maze::from_bytes(&utf16), Ok(maze));
    }
}

#[test]
fn digits_are_row_labels_only_under_column_letters() {
    let costs = "\n[costs]\n1 = 1\n2 = 2";
    let bare: Maze = format!("board = '''\n2 G 2\n1 S 1\n'''{costs}")
        .parse()
        .unwrap();
    let labelled: Maze = format!("board = '''\n  A B C\n2 2 G 2\n1 1 S 1 1\n'''{costs}")
        .parse()
        .unwrap();
    assert_eq!(outline(&bare).0, [[2, 1, 2], [1, 1, 1]]);
    assert_eq!(outline(&labelled), outline(&bare));
}

#[test]
fn a_bad_file_is_an_error_at_its_place() {
    for (text, place, cause) in [
        ("board = 'SG'\nnmae = 'x'", (2, 1), "unknown key \"nmae\""),
        (
            "board = '''\nS .\n. . .\n. . G\n'''",
            (2, 1),
            "this row has 2 points, but the board is 3 wide",
        ),
        (
            "board = '''\nS ● ?\n. . G\n'''",
            (2, 5),
            "'?' is not a stone",
        ),
        (
            "board = '''\nS 0 .\n. X G\n'''",
            (2, 3),
            "'0' is not a stone",
        ),
        (
            "board = '''\nS . s\n. . G\n'''",
            (2, 5),
            "a second start; the first is at A2",
        ),
        ("board = 'SG'\ngoal = 'A1'", (2, 8), "a second goal"),
        ("\nboard = '.G'", (2, 9), "the maze has no start"),
        (
            "board = 'X.G'\nstart = 'A1'",
            (2, 9),
            "the start, A1, is on a stone",
        ),
        (
            "board = '..G'\nstart = [0, 1]",
            (2, 9),
            "0,1 is off the board",
        ),
        (
            "board = '..G'\nstart = [-1, 0]",
            (2, 9),
            "-1,0 is off the board",
        ),
        (
            "board = [[0, 2]]",
            (1, 14),
            "0 for an empty point or 1 for a wall",
        ),
        ("board = ''", (1, 9), "the board is empty"),
        (
            "board = 'SG'\n[costs]\n'~' = inf",
            (3, 7),
            "a number above 0",
        ),
        ("board = 'SG'\n[costs]\n'~' = 0", (3, 7), "a number above 0"),
        (
            "board = 'SG'\n[costs]\nx = 2",
            (3, 1),
            "cannot mark terrain",
        ),
        (
            "board = 'SG'\n[costs]\ndiagonal = true",
            (3, 1),
            "move it above",
        ),
        ("board = 'SG'\ndiagonal = 'yes'", (2, 12), "true or false"),
        (
            "board = '''\n  A B\n3 S .\n1 . G\n'''",
            (3, 1),
            "row 2 from the bottom",
        ),
        (
            "type octile\nheight 9000\nwidth 2\nmap\n",
            (2, 1),
            "the limit is 1 to 8192",
        ),
        (
            "type octile\nheight 2\nwidth 2\nmap\n..\n...",
            (6, 1),
            "the header says 2",
        ),
        (
            "type octile\nheight 2\nwidth 2\nmap\n..",
            (5, 3),
            "2 rows, but there are 1",
        ),
        (
            "type octile\nheight 1\nwidth 2\nmap\n.?",
            (5, 2),
            "not map terrain",
        ),
        ("name = 'x'", (1, 1), "no `board`"),
        (
            &format!("board = 'SG{}'", ".".repeat(8191)),
            (1, 10),
            "limit of 8192",
        ),
        (
            &format!("board = '''\nS\nG\n{}'''", ".\n".repeat(8191)),
            (8194, 1),
            "limit of 8192",
        ),
    ] {
        let error = text.parse::<Maze>().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.line_and_column(), Some(place), "{error}");
    }
}

#[test]
fn a_map_has_open_swamp_and_closed_water() {
    let map =
        Maze::map_from_bytes(b"type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n.GS.\r\n@OTW").unwrap();
    assert_eq!(outline(&map).0, [[1; 4], [0; 4]]);
    assert!(map.is_diagonal());
}

#[test]
fn a_header_alone_allocates_no_board() {
    let read =
        || assert!(Maze::map_from_bytes(b"type octile\nheight 8192\nwidth 8192\nmap\n.").is_err());
    assert!(allocation_counter::measure(read).bytes_max < 10_000);
}

#[test]
fn options_say_how_to_read_a_file() {
    let none = ReadOptions::default;
    let read = |text: &str, options| Maze::from_bytes_with(text.as_bytes(), &options).unwrap();
    for (text, options, costs) in [
        ("SHG", none().with_wall("H"), vec![1, 0, 1]),
        ("SFHG", none().with_floor("F"), vec![1, 1, 0, 1]),
        ("S,12,G", none().with_costs(true), vec![1, 12, 1]),
        ("S # G", none().with_spaces(Spaces::Gaps), vec![1, 0, 1]),
        ("S #G", none().with_spaces(Spaces::Floor), vec![1, 1, 0, 1]),
        ("S.G\n\nS#G", none().with_index(2), vec![1, 0, 1]),
        ("SG.#", none().with_radius(1.0), vec![1, 1, 0, 0]),
    ] {
        assert_eq!(outline(&read(text, options)).0, [costs], "{text}");
    }

    let points = [0, 1, 2].map(|x| Point::new(x, 0));
    let ends = none()
        .with_start(points[2])
        .with_goal(points[0])
        .with_goal(points[1]);
    let maze = read("S.G", ends.with_any_goal(true).with_diagonal(true));
    assert_eq!(maze.start(), points[2]);
    assert_eq!(maze.goals(), &points[..2]);
    assert!(maze.is_diagonal());
}

#[test]
fn an_error_names_an_option_and_never_a_flag() {
    let none = ReadOptions::default;
    let corner = Point::new(0, 0);
    let map = "type octile\nheight 1\nwidth 2\nmap\n..";
    for (text, options, words) in [
        ("S.?G", none(), "the option `wall`"),
        ("Dear all,", none(), "the option `wall`"),
        ("S..", none(), "the option `goal`"),
        ("board = '..G'", none(), "`start` or the option `start`"),
        ("(;SZ[3]AB[aa])", none(), "the option `start`"),
        ("(;SZ[3]TR[aa]SQ[bb][cc])", none(), "the option `any_goal`"),
        ("P1 2 1 0 0", none(), "the option `start x,y`"),
        (map, none(), "the option `start x,y`"),
        (map, none().with_costs(true), "the option `costs`"),
        ("S,0,G", none().with_costs(true), "the option `wall=0`"),
        (
            "S.G",
            none().with_wall("W").with_floor("W"),
            "cannot be both",
        ),
        (
            "S.G",
            none().with_goal(corner).with_goal(corner),
            "the option `any_goal`",
        ),
        ("S.G", none().with_start(Point::new(9, 9)), "off the board"),
        ("S.G", none().with_index(0), "there is no board 0"),
        ("S#G", none().with_radius(1.0), "the option `radius`"),
        ("S.G", none().with_radius(-1.0), "from 0 to 8192"),
        ("S.G", none().with_radius(f64::NAN), "from 0 to 8192"),
    ] {
        let error = Maze::from_bytes_with(text.as_bytes(), &options).unwrap_err();
        let message = error.to_string();
        assert!(message.contains(words), "{message}");
        assert!(
            !message.contains("--") && !message.contains('{'),
            "{message}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn any_board_is_a_checked_maze_or_a_placed_error(rows in "([ \nSGX.,;AB12●(é]|\\\\n){0,24}") {
        match format!("board = \"\"\"{rows}\"\"\"").parse::<Maze>() {
            Ok(maze) => prop_assert!(maze.cost(maze.start()).and(maze.cost(maze.goal())).is_some()),
            Err(error) => prop_assert!(error.line_and_column().is_some()),
        }
    }
}
