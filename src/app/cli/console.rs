//! Input and output for the commands, on a terminal or through a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, BufWriter, IsTerminal, Read, Write};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstream::AutoStream;
use anstyle::Style;
use anyhow::{Context, Result, ensure};
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::Status;
use crate::agent::Thinking;
use crate::app::files::{self, FileError, Output};
use crate::board::Color;
use crate::maze::Maze;
use crate::render::{Cell, Mark, Palette, Scene, Theme, text, thinking};
use crate::search::{Algorithm, Limit, Progress, SearchError, Solver, Variant};
use crate::util::one_line;

pub(super) const STDOUT_FAILED: &str = "cannot write stdout";
/// The width assumed in a pipe: room for two 19×19 boards.
const PIPE_WIDTH: usize = 100;
/// Prose is easier to read when it stops short of a very wide window.
pub(super) const PROSE_WIDTH: usize = 88;

pub(super) fn warn(message: impl Display) {
    let _ = writeln!(anstream::stderr(), "{} {message}", bold("warning:"));
}

pub(super) struct Console {
    pub theme: Theme,
    pub width: usize,
    pub is_terminal: bool,
    /// Whether text for people goes to stderr, because stdout is kept for JSON.
    text_goes_to_stderr: bool,
    /// The names of the files that the command has written so far.
    written: Mutex<Vec<String>>,
}

impl Console {
    pub fn new(color: ColorChoice, ascii: bool) -> Self {
        match color {
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
            ColorChoice::Auto => {}
        }
        let has_color = AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let palette = if has_color { palette() } else { Palette::None };
        Self {
            theme: Theme { palette, ascii },
            width: window_width(),
            is_terminal: io::stdout().is_terminal(),
            text_goes_to_stderr: false,
            written: Mutex::default(),
        }
    }

    pub fn can_go_full_screen(&self) -> bool {
        self.is_terminal
            && io::stdin().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn require_full_screen(&self, what: &str) -> Result<()> {
        ensure!(
            self.can_go_full_screen(),
            "{what} is full-screen; run it on a terminal, not in a pipe"
        );
        Ok(())
    }

    pub fn keep_stdout_for_json(&mut self) {
        self.text_goes_to_stderr = true;
    }

    fn write(&self, text: &str) -> Result<()> {
        if self.text_goes_to_stderr {
            anstream::stderr().write_all(text.as_bytes())?;
        } else {
            let written = anstream::stdout().write_all(text.as_bytes());
            written
                .and_then(|()| io::stdout().flush())
                .context(STDOUT_FAILED)?;
        }
        Ok(())
    }

    pub fn line(&self, line: impl Display) -> Result<()> {
        self.write(&format!("{line}\n"))
    }

    pub fn lines(&self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        self.write(
            &lines
                .into_iter()
                .map(|line| format!("{}\n", line.trim_end()))
                .collect::<String>(),
        )
    }

    /// Prints text wrapped to the window.
    pub fn prose(&self, text: &str) -> Result<()> {
        // A non-breaking space keeps a number and its % sign on one line.
        let wrapped = textwrap::fill(&text.replace(" %", "\u{A0}%"), self.width.min(PROSE_WIDTH));
        self.line(wrapped.replace('\u{A0}', " "))
    }

    /// Prints a table with its first line in bold.
    pub fn table(&self, mut lines: Vec<String>) -> Result<()> {
        lines
            .iter_mut()
            .take(1)
            .for_each(|heading| *heading = bold(&heading));
        self.lines(lines)
    }

    pub fn board(&self, scene: &Scene) -> Result<()> {
        self.lines(text::draw(scene, self.theme).lines())?;
        scene
            .footnote()
            .iter()
            .try_for_each(|text| self.prose(text))
    }

    /// Prints a board, with the engine's ownership map on it if there is one.
    pub fn position(&self, scene: Scene, thinking: &Thinking) -> Result<()> {
        let Some(ownership) = &thinking.ownership else {
            return self.board(&scene);
        };
        self.board(&scene.with_ownership(ownership))?;
        let key = |stone, mark, meaning| {
            text::key(
                Cell {
                    stone,
                    mark: Some(mark),
                    ..Cell::default()
                },
                meaning,
                self.theme,
            )
        };
        let [black, white] =
            [Color::Black, Color::White].map(|color| key(None, Mark::Owner(color), color.title()));
        self.line(format!(
            "Likely: {black}   {white}   {}{}",
            key(Some(Color::Black), Mark::Dead, ""),
            key(Some(Color::White), Mark::Dead, "dead")
        ))
    }

    /// Prints the thinking table, deepest depth first.
    pub fn thinking(&self, thinking: &Thinking, top: usize) -> Result<()> {
        if thinking.depths.is_empty() {
            self.line(if thinking.rejected.is_empty() {
                "The engine weighed no moves."
            } else {
                "No move gains enough to be worth playing.\n"
            })?;
        }
        for depth in &thinking.depths {
            self.line(textwrap::fill(
                &thinking::heading(thinking, depth, top),
                self.width,
            ))?;
            for table in thinking::tables(thinking, depth, top, self.width) {
                self.table(table)?;
                self.line("")?;
            }
        }
        if !thinking.rejected.is_empty() {
            self.table(thinking::rejected(thinking))?;
            self.line("")?;
        }
        thinking::remarks(thinking)
            .iter()
            .try_for_each(|remark| self.prose(remark))?;
        if thinking
            .depths
            .iter()
            .flat_map(|depth| depth.moves.iter().take(top))
            .any(|row| row.extended && !row.changes.is_empty())
        {
            self.prose(
                "* The score looks past the line shown, to a final result or a bound, so the changes need not add up to it.",
            )?;
        }
        Ok(())
    }

    pub fn json(&self, value: &impl serde::Serialize) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
        written
            .and_then(|()| writeln!(out))
            .and_then(|()| out.flush())
            .context(STDOUT_FAILED)
    }

    /// Writes to stdout text that has no styles, at once.
    pub fn raw(&self, text: &str) -> Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(text.as_bytes())
            .and_then(|()| out.flush())
            .context(STDOUT_FAILED)
    }

    /// Writes a command's output file, and warns if an existing file had to be backed up first.
    pub fn export(&self, command: &str, output: &Output, bytes: impl AsRef<[u8]>) -> Result<()> {
        if let Some(save_notice) = output.export(command, bytes.as_ref())? {
            self.warn(save_notice);
        }
        if !files::is_stdio(output.path()) {
            self.note_written(files::label(output.path()));
        }
        Ok(())
    }

    /// Remembers what was written, in case the command fails later.
    pub fn note_written(&self, name: String) {
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        written.push(name);
    }

    /// Names the files that a command wrote although it failed, since an error alone suggests that
    /// nothing has changed.
    pub fn report_written_files(&self) {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if !written.is_empty() {
            self.warn(format!(
                "the command failed, but it did write {}",
                written.join(", ")
            ));
        }
    }

    /// Asks for a line; `None` at the end of input.
    pub fn ask(&self, prompt: &str) -> Result<Option<String>> {
        Ok(self.ask_within(prompt, None)?.flatten())
    }

    /// Like [`Console::ask`], with a time limit. The outer `None` means that the time is up.
    /// Nothing can be asked after that, because a thread is still waiting for the line.
    pub fn ask_within(
        &self,
        prompt: &str,
        time: Option<Duration>,
    ) -> Result<Option<Option<String>>> {
        self.write(&bold(prompt))?;
        let read = || read_line(&mut io::stdin().lock());
        let answer = match time {
            None => read()?,
            Some(time) => {
                let (sender, line) = mpsc::channel();
                std::thread::spawn(move || sender.send(read()));
                let Ok(line) = line.recv_timeout(time) else {
                    return self.line("").map(|()| None);
                };
                line?
            }
        };
        // A terminal shows what is typed. Piped input is not shown, so print it to complete the
        // transcript.
        if answer.is_none() || !io::stdin().is_terminal() {
            self.line(one_line(answer.as_deref().unwrap_or_default()))?;
        }
        Ok(Some(answer.map(|line| {
            line.trim_start_matches('\u{FEFF}').trim().to_owned()
        })))
    }

    /// A progress bar on stderr, if that is a terminal. It goes away when dropped.
    pub fn progress(&self, length: u64, message: String) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left  {msg}");
        ProgressBar::new(length)
            .with_style(style.expect("the template is valid"))
            .with_message(message)
    }

    /// Prepares a search, with a progress bar if that takes a while.
    pub fn prepare<'m>(
        &self,
        variant: &Variant,
        maze: &'m Maze,
    ) -> Result<Solver<'m>, SearchError> {
        let solver = self.while_preparing(variant, |progress| variant.prepare(maze, progress))?;
        self.warn_if_cut_short(variant, solver.stopped_by(), solver.algorithm());
        Ok(solver)
    }

    /// Shows a progress bar if `prepare` takes long.
    pub fn while_preparing<T>(&self, variant: &Variant, prepare: impl FnOnce(Progress) -> T) -> T {
        const DELAY_BEFORE_BAR: Duration = Duration::from_millis(200);
        let began = Instant::now();
        let bar = OnceLock::new();
        let new_bar = || {
            let style = ProgressStyle::with_template("{wide_bar} {pos} %, {elapsed}  {msg}");
            let bar = self.progress(100, format!("preparing {variant}"));
            bar.with_style(style.expect("the template is valid"))
        };
        prepare(&|done| {
            if began.elapsed() > DELAY_BEFORE_BAR {
                bar.get_or_init(new_bar).set_position((100.0 * done) as u64);
            }
        })
    }

    /// `answering` is the algorithm that answers the variant's queries.
    pub fn warn_if_cut_short(
        &self,
        variant: &Variant,
        stopped_by: Option<Limit>,
        answering: Algorithm,
    ) {
        if let Some(limit) = stopped_by {
            let (key, more) = if limit == Limit::Time {
                ("time", "10min")
            } else {
                ("memory", "8GB")
            };
            let effect = match answering {
                Algorithm::Hierarchy => "its queries are slower, though still shortest".to_owned(),
                other => format!("{other} answers in its place"),
            };
            self.warn(format!("{variant} stopped preparing at its budget of {key}, so {effect}; allow more as hierarchy:{key}={more}"));
        }
    }

    pub fn warn(&self, message: impl Display) {
        warn(message);
    }

    /// Reports a failure with one file and gives `None`, so that the other files are still done.
    pub fn carry_on<T>(&self, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(error) if !is_closed_pipe(&error) => {
                self.report(&error);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Prints an error, with the offending line and a caret if it has a place.
    pub fn report(&self, error: &anyhow::Error) -> Status {
        let renderer = Renderer::styled().term_width(self.width);
        let message = match error.downcast_ref::<FileError>() {
            Some(FileError { file, error }) if let Some(place) = &error.place => {
                // The snippet counts the column itself, and gets it wrong if only part of the line
                // is kept.
                let is_whole = place.text[..place.span.start].chars().count() + 1 == place.column;
                let path = if is_whole {
                    file.clone()
                } else {
                    format!("{file}, column {}", place.column)
                };
                let snippet = Snippet::source(&place.text)
                    .path(path)
                    .line_start(place.line);
                let snippet = snippet.annotation(AnnotationKind::Primary.span(place.span.clone()));
                let remedy = error
                    .remedy
                    .iter()
                    .map(|remedy| Level::HELP.message(remedy));
                let title = Level::ERROR.primary_title(&error.cause);
                renderer.render(&[title.element(snippet).elements(remedy)])
            }
            _ => {
                let title = Level::ERROR.primary_title(format!("{error:#}"));
                renderer.render(&[annotate_snippets::Group::with_title(title)])
            }
        };
        let _ = writeln!(anstream::stderr(), "{message}");
        Status::BadInput
    }
}

/// Reads a line, which need not be valid UTF-8. Of an extremely long line, only the start is kept.
pub(super) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    const MAX_LINE_BYTES: u64 = 1 << 16;
    let mut bytes = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).into_owned()))
}

/// The columns that a line on stdout may fill.
pub(super) fn window_width() -> usize {
    let columns = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok());
    let window = terminal_size::terminal_size_of(io::stdout()).map(|size| size.0.0.into());
    window.or(columns).unwrap_or(PIPE_WIDTH).max(20)
}

/// Nearly every terminal has 256 colours, so this looks for the ones known to lack them.
fn palette() -> Palette {
    let term = std::env::var("TERM").unwrap_or_default();
    let is_basic = ["linux", "ansi", "xterm", "xterm-color", "screen", "cygwin"]
        .contains(&term.as_str())
        || term.starts_with("vt")
        || term.ends_with("16color");
    if is_basic && std::env::var_os("COLORTERM").is_none() {
        Palette::Sixteen
    } else {
        Palette::Full
    }
}

pub(super) fn bold(text: impl Display) -> String {
    let style = Style::new().bold();
    format!("{style}{text}{style:#}")
}

pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
