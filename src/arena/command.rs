//! What a person can type during a game.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    /// Anything that is not another command, `pass` included. The game judges it.
    Move(String),
    Undo,
    Hint,
    Score,
    Resign,
    Help,
    Quit,
}

impl Command {
    /// Each command after the move itself, and what it does.
    pub const HELP: &[(&str, &str)] = &[
        ("pass", "give up your turn"),
        ("undo", "take back your last move, and the reply"),
        ("hint", "ask for a move"),
        ("score", "count the board as it stands"),
        ("resign", "give up the game"),
        ("quit", "leave"),
    ];

    pub fn parse(line: &str) -> Self {
        match line.trim().to_lowercase().as_str() {
            "undo" => Self::Undo,
            "hint" => Self::Hint,
            "score" => Self::Score,
            "resign" => Self::Resign,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Move(line.trim().to_owned()),
        }
    }
}
