//! The real program on a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::{Scratch, gomaze};

/// Generous, since it only bounds a test that is going to fail.
const TIMEOUT: Duration = Duration::from_secs(60);

fn cells(count: u16) -> std::num::NonZero<u16> {
    count.try_into().unwrap()
}

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    parser: Arc<Mutex<vt100::Parser>>,
}

impl Terminal {
    fn run(arguments: &str) -> Self {
        let pty = portable_pty::native_pty_system()
            .openpty(PtySize::default())
            .unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_gomaze"));
        command.args(shell_words::split(arguments).unwrap());
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        command.env_remove("CI");
        let child = pty.slave.spawn_command(command).unwrap();
        let mut output = pty.master.try_clone_reader().unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(cells(24), cells(80), 0)));
        let shared = parser.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self {
            child,
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            parser,
        }
    }

    #[track_caller]
    fn until<T>(&self, what: &str, find: impl Fn(&vt100::Screen) -> Option<T>) -> T {
        let began = Instant::now();
        loop {
            let screen = self.parser.lock().unwrap().screen().clone();
            if let Some(found) = find(&screen) {
                return found;
            }
            assert!(
                began.elapsed() < TIMEOUT,
                "no {what} on:\n{}",
                screen.contents()
            );
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits for some text, and gives its column and row.
    #[track_caller]
    fn sees(&self, text: &str) -> (usize, usize) {
        self.until(text, |screen| {
            let mut rows = screen.rows(0, screen.size().1.get()).enumerate();
            rows.find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)))
        })
    }

    fn types(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn drags(&mut self, from: (usize, usize), to: (usize, usize)) {
        let report = |button, (x, y): (usize, usize), end| {
            format!("\x1b[<{button};{};{}{end}", x + 1, y + 1)
        };
        let motion = if from == to {
            String::new()
        } else {
            report(32, to, 'M')
        };
        self.types(&format!(
            "{}{motion}{}",
            report(0, from, 'M'),
            report(0, to, 'm')
        ));
    }

    fn clicks(&mut self, at: (usize, usize)) {
        self.drags(at, at);
    }

    fn resize(&self, cols: u16, rows: u16) {
        self.parser
            .lock()
            .unwrap()
            .screen_mut()
            .set_size(cells(rows), cells(cols));
        self.master
            .resize(PtySize {
                rows,
                cols,
                ..PtySize::default()
            })
            .unwrap();
    }

    /// Waits for the program to end well, and checks that it gave the terminal back.
    #[track_caller]
    fn ends(&mut self) {
        let status = self.status();
        assert!(status.success(), "{status}");
    }

    #[track_caller]
    fn status(&mut self) -> portable_pty::ExitStatus {
        self.until("restored terminal", |screen| {
            let is_taken = screen.alternate_screen() || screen.hide_cursor();
            (!is_taken && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None)
                .then_some(())
        });
        self.child.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn a_whole_game_of_go_by_mouse() {
    let scratch = Scratch::new();
    let mut terminal = Terminal::run(&format!(
        "play --size 5 --komi 0.5 --save {}",
        scratch.path("a.sgf")
    ));
    terminal.clicks(terminal.sees("the AI"));
    terminal.until("two people", |screen| {
        (screen.contents().matches("a person").count() == 2).then_some(())
    });
    terminal.clicks(terminal.sees("Start"));

    let (left, top) = terminal.sees("A   B   C");
    let point = |x: usize, y: usize| (left + 4 * x, top + 1 + 2 * y);
    for y in 0..5 {
        terminal.clicks(point(2, y));
        terminal.clicks(point(3, y));
    }
    terminal.sees("10 W D1");
    terminal.clicks(point(2, 2));
    terminal.sees("C3 is occupied");
    let pass = terminal.sees("pass");
    terminal.clicks(pass);
    terminal.clicks(pass);
    terminal.sees("with every stone alive");
    terminal.types("play on\r");
    terminal.sees("Black to play");
    terminal.types("pass\rpass\raccept\rundo\r");
    terminal.sees("White to play");
    terminal.types("pass\r");
    terminal.clicks(terminal.sees("Enter accept  "));
    terminal.sees("Black wins by");
    assert!(scratch.read("a.sgf").contains("RE[B+"));

    terminal.clicks(terminal.sees("again"));
    terminal.sees("Black to play");
    terminal.clicks(terminal.sees("quit"));
    terminal.ends();
    assert!(scratch.read("a.sgf").contains("RE[B+"));
}

#[test]
fn thinking_can_be_watched_cut_short_and_looked_back_on() {
    let mut terminal =
        Terminal::run("play --game othello --black human --white alphabeta:time=1h,threads=1");
    terminal.sees("Black to play");
    terminal.types("d3\r");
    terminal.sees("Move 2: depth");
    terminal.clicks(terminal.sees("move now"));
    terminal.sees("2 W ");
    terminal.types("why\r");
    terminal.sees("Move 2: White");
    terminal.clicks(terminal.sees("Esc close"));
    terminal.sees("2 W ");
    terminal.types("\t");
    terminal.sees("The line of row 1");
    terminal.types("[[");
    terminal.sees("After move 0 of 2");
    terminal.types("\rf5\r");
    terminal.sees("1 B f5");
    terminal.types("undo\r");
    terminal.sees("Discs: Black 2, White 2");
    terminal.types("\x03");
    terminal.ends();
}

#[test]
fn the_thinking_behind_a_pass_is_shown() {
    let scratch = Scratch::new();
    let file = scratch.write("a.sgf", "(;SZ[3]PB[a]AW[ba][ab:cb][bc]PL[W])");
    let terminal = Terminal::run(&format!(
        "play --black human --white lookahead --load {file}"
    ));
    terminal.sees("1 W pass");
    terminal.sees("Black to play");
    terminal.until("thinking", |screen| {
        (!screen.contents().contains("Nothing yet")).then_some(())
    });
}

#[test]
fn problems_are_judged_hinted_at_and_counted() {
    let scratch = Scratch::new();
    let problem = "(;SZ[9]AB[ea][eb][ac:ec]AW[da][ab:db]C[Black to kill])";
    let file = scratch.write("a.sgf", problem.repeat(2));
    let mut terminal = Terminal::run(&format!("play --load {file}"));
    terminal.sees("Black to kill");
    terminal.types("A9\r");
    terminal.sees("A9 is wrong, by proof");
    terminal.sees("2 W B9");
    terminal.clicks(terminal.sees("next"));
    terminal.sees("Problem 2 of 2");
    terminal.types("h\r");
    terminal.sees("Try B9, which is proven.");
    terminal.types("\r");
    terminal.sees("B9 is right");
    terminal.sees("2 problems tried, 1 solved");
    terminal.types("q\r");
    terminal.ends();
}

#[test]
fn a_maze_is_drawn_saved_and_solved() {
    let scratch = Scratch::new();
    let file = scratch.write(
        "a.toml",
        "# Mine\nname = 'Wall'\nboard = '''\n. . . . .\n. . . . .\nS . . . G\n'''\n",
    );
    let mut terminal = Terminal::run(&format!("edit {file}"));
    let (left, top) = terminal.sees("A B C D E");
    terminal.drags((left + 4, top + 1), (left + 4, top + 3));
    terminal.sees("no path");
    terminal.clicks((left + 4, top + 1));
    terminal.drags((left + 8, top + 3), (left + 8, top + 2));
    terminal.types("du");
    terminal.types("q");
    terminal.sees("Save your changes");
    terminal.types("y");
    terminal.ends();
    assert_eq!(
        scratch.read("a.toml"),
        "# Mine\nname = 'Wall'\nboard = '''\n. . . . .\n. . X . G\nS . X . .\n'''\n"
    );
    assert_eq!(
        gomaze(&format!("solve {file} --json"), "").json()[0]["optimal_cost"],
        7
    );
}

#[test]
fn ctrl_c_and_sigterm_restore_the_terminal_and_keep_unsaved_work() {
    let scratch = Scratch::new();
    for (is_signal, rescued) in [(false, "new.unsaved.toml"), (true, "new.unsaved-2.toml")] {
        let mut terminal = Terminal::run(&format!("edit {} --size 3", scratch.path("new.toml")));
        terminal.sees("Cursor");
        terminal.types("\x1b[C ");
        terminal.sees("(unsaved)");
        if is_signal {
            let pid = rustix::process::Pid::from_raw(terminal.child.process_id().unwrap() as i32)
                .unwrap();
            rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
        } else {
            terminal.types("\x03");
        }
        let status = terminal.status();
        assert_eq!(
            (status.success(), status.signal().is_some()),
            (!is_signal, is_signal)
        );
        terminal.sees(rescued);
        assert!(scratch.read(rescued).contains("S X ."));
    }
}

#[test]
fn a_small_window_says_so_and_recovers() {
    let mut terminal = Terminal::run("play --black human --size 19 --ascii");
    terminal.sees(" 1 . . .");
    terminal.until("only ASCII", |screen| {
        screen.contents().is_ascii().then_some(())
    });
    terminal.resize(40, 10);
    terminal.sees("too small");
    terminal.resize(160, 50);
    terminal.sees("A   B   C");
    terminal.types("?");
    terminal.sees("Any key closes");
    terminal.types(" quit\r");
    terminal.ends();
}

#[test]
fn a_race_steps_both_ways_and_shows_g_h_and_f() {
    let mut terminal = Terminal::run("solve --example 5 --animate");
    terminal.sees("greedy: explored");
    terminal.types("\x1b[H..,");
    terminal.sees("Step 1 of 136, paused");
    terminal.types("\x1b[A");
    terminal.sees("B3: g 1  h 31  f 32");
    terminal.types("\x1b[F");
    terminal.sees("astar: explored 136, cost 32");
    terminal.types("q");
    terminal.ends();
    terminal.sees("A* found a shortest path");
    gomaze("solve --example 5 --animate", "").refuses("on a terminal");
}

#[test]
fn a_race_on_a_large_maze_keeps_the_search_in_sight() {
    let scratch = Scratch::new();
    let file = scratch.write("wide.txt", format!("S{}G", ".".repeat(298)));
    let mut terminal = Terminal::run(&format!("solve {file} --algo bfs --animate"));
    terminal.sees("Shrunk to fit");
    terminal.types("\x1b[H...");
    terminal.sees("bfs: explored 3, frontier 1");
    terminal.types("z\x1b[F");
    terminal.sees("299,0: g 299");
    terminal.types("q");
    terminal.ends();
}

#[test]
fn the_editor_opens_any_form_and_never_writes_over_a_change_by_somebody_else() {
    let scratch = Scratch::new();
    let file = scratch.write("a.csv", "7,0,0\n0,0,0");
    let mut terminal = Terminal::run(&format!("edit {file} --wall 7"));
    terminal.sees("Read as: cells between commas");
    terminal.types("w");
    terminal.sees("Saved ");
    assert_eq!(scratch.read("a.toml"), "board = '''\nX . G\nS . .\n'''\n");
    scratch.write("a.toml", "theirs");
    terminal.types("dwq");
    terminal.ends();
    assert!(
        scratch.read("a.toml") == "theirs" && scratch.read("a-2.toml").contains("diagonal = true")
    );
}

#[test]
fn the_coach_offers_to_take_a_blunder_back() {
    let mut terminal = Terminal::run(
        "play --black human --white random --coach --analyst neural:playouts=20 --seed 1",
    );
    terminal.sees("Black to play");
    terminal.types("A1\r");
    terminal.sees("thinks that playing A1");
    terminal.sees("Take it back?");
    terminal.types("y\r");
    terminal.sees("Black to play");
    terminal.types("J1\r");
    terminal.sees("thinks that playing J1");
    terminal.types("\r");
    terminal.sees("2 W");
}
