//! A good file with one cell, row or margin spoiled gives the same maze or an error.
//!
//! A spoil is fair if the result is not itself a good file of another maze. So no wall is turned
//! into floor, and no row is deleted. Where blanks are floor, a short row and a blank row inside the
//! board are good too, so only boards with a mark for the floor get those spoils.

use gomaze::board::Point;
use gomaze::maze::{Maze, ReadOptions};
use proptest::prelude::*;

use crate::maze_files::outline;
use crate::maze_writers::{Board, boards};

const BAD_CELLS: [&str; 8] = ["#REF!", "door", "n/a", "?", "=", "q", "#DIV/0!", "about 1"];
const BAD_CHARACTERS: [&str; 5] = ["?", "=", "q", "h", "door"];
const NOTES: [&str; 7] = [
    "# Maze 1",
    "Homework 2",
    "S = start, G = goal",
    "Q7",
    "// by me",
    "# = wall",
    "Name: Ada",
];

/// Legends in two columns. `WALL` stands for the board's own mark.
const LEGENDS: [&[[&str; 2]]; 6] = [
    &[["WALL", "wall"]],
    &[["Wall", "WALL"]],
    &[["Steps", "6"]],
    &[["WALL", "obstacle"], ["0", "free"]],
    &[["WALL", "wall"], ["S", "start"], ["G", "goal"]],
    &[
        ["Legend", ""],
        ["WALL", "wall"],
        ["S", "start"],
        ["G", "goal"],
    ],
];

/// One way to write a board.
#[derive(Clone, Copy, Debug)]
struct Form {
    /// The wall, the floor, the start and the goal.
    marks: [&'static str; 4],
    between: &'static str,
    /// What stands before and after each row.
    around_row: [&'static str; 2],
    around_board: [&'static str; 2],
    options: fn() -> ReadOptions,
}

/// The ends lie in the top rows, so a lost row does not show itself by an end that is off the board.
fn costs() -> ReadOptions {
    let options = ReadOptions::default().with_costs(true);
    options
        .with_start(Point::new(0, 0))
        .with_goal(Point::new(2, 1))
}

fn forms() -> Vec<Form> {
    let form = |marks, between| Form {
        marks,
        between,
        around_row: ["", ""],
        around_board: ["", ""],
        options: ReadOptions::default,
    };
    let dotted = ["#", ".", "S", "G"];
    let bits = ["1", "0", "S", "G"];
    let mut forms = vec![
        form(["#", " ", "S", "G"], ""),
        Form {
            around_board: ["board = '''\n", "\n'''"],
            ..form(dotted, " ")
        },
        Form {
            around_board: ["```\n", "\n```"],
            ..form(dotted, "")
        },
        Form {
            around_row: ["| ", " |"],
            ..form(dotted, " | ")
        },
    ];
    for between in ["", " ", ",", ";", "\t"] {
        forms.extend([form(dotted, between), form(bits, between)]);
        forms.push(Form {
            options: costs,
            ..form(["9", "1", "2", "3"], between)
        });
    }
    for between in [",", ";", "\t"] {
        forms.push(form(["x", "", "S", "G"], between));
        forms.push(Form {
            options: costs,
            ..form(["120", "1", "15", "3"], between)
        });
    }
    for name in ["board = [\n", "grid = [\n"] {
        let around_board = [name, "\n]"];
        let numbers = form(["1", "0", "'S'", "'G'"], ", ");
        forms.push(Form {
            around_row: ["[", "],"],
            around_board,
            ..numbers
        });
        forms.push(Form {
            around_row: ["'", "',"],
            around_board,
            ..form(dotted, "")
        });
    }
    forms
}

impl Form {
    fn row(&self, cells: &[&str]) -> String {
        self.around_row.join(&cells.join(self.between))
    }

    fn read(&self, lines: &[String]) -> Option<Maze> {
        let text = self.around_board.join(&lines.join("\n"));
        Maze::from_bytes_with(text.as_bytes(), &(self.options)()).ok()
    }

    fn cells(&self, board: &Board) -> Vec<Vec<&'static str>> {
        let spell = |&mark: &char| self.marks["#.SG".find(mark).unwrap()];
        board
            .iter()
            .map(|row| row.iter().map(spell).collect())
            .collect()
    }

    fn lines(&self, board: &Board) -> Vec<String> {
        self.cells(board).iter().map(|row| self.row(row)).collect()
    }

    fn is_sheet(&self) -> bool {
        [",", ";", "\t"].contains(&self.between)
    }

    /// What the row with these cells may become, with the fault in column `x`.
    fn spoiled_rows(&self, cells: &[&str], x: usize) -> Vec<String> {
        let with = |middle: &[&str]| self.row(&[&cells[..x], middle, &cells[x + 1..]].concat());
        let bad = if self.between.is_empty() {
            &BAD_CHARACTERS[..]
        } else {
            &BAD_CELLS
        };
        let mut rows: Vec<String> = bad.iter().map(|cell| with(&[cell])).collect();
        let row = self.row(cells);
        rows.push(format!("{row}  <- look here"));
        rows.push(format!("{row}{}note", self.between));
        if !self.marks[1].trim().is_empty() {
            rows.extend([with(&[]), with(&[cells[x], self.marks[1]])]);
            rows.push(format!("{row}\n{}", self.row(&vec![""; cells.len()])));
        }
        rows.extend(NOTES.map(|note| format!("{row}\n{note}")));
        rows
    }

    fn spoiled_margins(&self, lines: &[String], width: usize) -> Vec<Vec<String>> {
        let spacer = self.between.repeat(width - 1);
        let mut margins: Vec<Vec<String>> = NOTES.map(|note| vec![note.to_owned()]).into();
        let mut files = Vec::new();
        if self.is_sheet() {
            margins.extend([vec![spacer.clone()], vec![spacer.clone(); 2]]);
            for note in NOTES {
                margins.push(vec![spacer.clone(), note.to_owned()]);
                margins.push(vec![spacer.clone(), format!("{note}{spacer}")]);
                margins.push(vec![format!("{note}{spacer}")]);
            }
            for legend in LEGENDS {
                let entry = |cells: &[&str; 2]| {
                    let entry = cells.join(self.between).replace("WALL", self.marks[0]);
                    entry + &self.between.repeat(width - 2)
                };
                let entries: Vec<String> = legend.iter().map(entry).collect();
                for gap in [spacer.clone(), String::new()] {
                    margins.push([&[gap], &entries[..]].concat());
                }
                margins.push(entries);
            }
            margins.push(vec![spacer.clone(), self.row(&vec!["27"; width])]);
            for sides in [["", self.between], [self.between, ""]] {
                files.push(lines.iter().map(|line| sides.join(line)).collect());
            }
        }
        for mut margin in margins {
            files.push([lines, &margin].concat());
            margin.reverse();
            files.push([&margin, lines].concat());
        }
        files
    }
}

#[test]
fn a_row_with_nothing_but_a_word_is_not_lost() {
    for text in [
        "x;x;x;\n;;;;note\nS;x;;G\n;x;;",
        "S,x,,G\n,x,,\n,,,\n,,,door",
    ] {
        assert!(text.parse::<Maze>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(5))]

    #[test]
    fn a_spoiled_file_gives_the_same_maze_or_an_error(board in boards(), column in any::<prop::sample::Index>()) {
        let width = board[0].len();
        let height = board.len();
        for form in forms() {
            let lines = form.lines(&board);
            let good = form.read(&lines).unwrap_or_else(|| panic!("refused:\n{}", lines.join("\n")));
            prop_assert_eq!([good.width(), good.height()], [width as u16, height as u16]);

            let mut files = form.spoiled_margins(&lines, width);
            let cells = form.cells(&board);
            for y in [0, 1, height / 2, height - 2, height - 1] {
                for x in [0, column.index(width), width - 1] {
                    for row in form.spoiled_rows(&cells[y], x) {
                        files.push([&lines[..y], &[row], &lines[y + 1..]].concat());
                    }
                }
            }
            let mut read = 0;
            for (file, maze) in files.iter().filter_map(|file| Some((file, form.read(file)?))) {
                prop_assert!(outline(&maze) == outline(&good), "misread as {}×{}:\n{}", maze.width(), maze.height(), file.join("\n"));
                read += 1;
            }
            // A reader that refused every file would pass the check above.
            prop_assert!(read > 0 || form.around_board[0].starts_with("board = '"), "{form:?}");
        }
    }
}
