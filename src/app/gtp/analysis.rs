//! `lz-analyze` and `kata-analyze`: their arguments, and the lines of candidate moves in their
//! replies.

use std::fmt::Write;
use std::time::Duration;

use super::Request;
use super::request::{Reply, SYNTAX_ERROR, read_color};
use crate::agent::{Candidate, Thinking};
use crate::board::{Color, Grid, Point, Size};
use crate::game::Ownership;
use crate::util::round_to;

/// The two formats of analysis. Leela Zero gives win rates from 0 to 10,000. KataGo gives them from
/// 0 to 1, and adds the lead in points and the ownership.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Leela,
    Kata,
}

pub(super) struct Analysis {
    dialect: Dialect,
    pub color: Color,
    pub interval: Duration,
    max_moves: usize,
    has_ownership: bool,
    /// The names of the moves that `allow` and `avoid` rule out for the next turn.
    pub excluded_moves: Vec<String>,
    /// Whether the analysis ends by playing a move. Otherwise it runs until the next command
    /// arrives.
    pub plays: bool,
}

impl Analysis {
    pub fn new(request: &Request, to_play: Color, size: Size) -> Reply<Self> {
        let mut words = request.arguments.iter().map(String::as_str).peekable();
        let color = words
            .next_if(|word| read_color(word).is_ok())
            .map_or(Ok(to_play), read_color)?;
        let interval = |word: &str| {
            Ok::<_, String>(Duration::from_millis(10 * u64::from(number(word)?.max(1))))
        };
        let mut analysis = Self {
            dialect: if request.command.starts_with("kata") {
                Dialect::Kata
            } else {
                Dialect::Leela
            },
            color,
            interval: interval(words.next_if(|word| number(word).is_ok()).unwrap_or("100"))?,
            max_moves: usize::MAX,
            has_ownership: false,
            excluded_moves: Vec::new(),
            plays: request.command.contains("genmove"),
        };
        let mut allowed: Option<Vec<String>> = None;
        while let Some(key) = words.next() {
            let mut value = || words.next().ok_or(SYNTAX_ERROR);
            match key {
                "interval" => analysis.interval = interval(value()?)?,
                "maxmoves" => analysis.max_moves = number(value()?)? as usize,
                "ownership" => analysis.has_ownership = value()?.parse().or(Err(SYNTAX_ERROR))?,
                "allow" | "avoid" => {
                    let side = read_color(value()?)?;
                    let moves = moves_in(value()?, size)?;
                    let depth = number(value()?)?;
                    if side == color && depth > 0 {
                        if key == "allow" {
                            allowed.get_or_insert_default()
                        } else {
                            &mut analysis.excluded_moves
                        }
                        .extend(moves);
                    }
                }
                // The other keys ask for figures that we do not have, so their values are skipped.
                _ => drop(value()?),
            }
        }
        let every_move = size
            .points()
            .map(|point| size.name(point))
            .chain(["pass".to_owned()]);
        analysis.excluded_moves.extend(every_move.filter(|name| {
            allowed
                .as_ref()
                .is_some_and(|allowed| !allowed.contains(name))
        }));
        Ok(analysis)
    }

    /// Formats one line of analysis. Returns `None` if the engine has no win rates.
    pub fn line(&self, thinking: &Thinking) -> Option<String> {
        let depth = thinking.depths.first()?;
        let best_rate = depth
            .moves
            .iter()
            .max_by_key(|row| row.positions)?
            .win_rate?;
        let mut line = String::new();
        for (order, row) in depth
            .moves
            .iter()
            .filter(|row| !row.line.is_empty())
            .take(self.max_moves)
            .enumerate()
        {
            // Sabaki shows the highest win rate of any move as that of the position. A move with
            // few visits may have a high rate by luck, so no rate may exceed that of the most
            // visited move.
            let rate = row.win_rate?.min(best_rate);
            let name = &row.line[0];
            let visits = row.positions;
            let moves = row.line.join(" ");
            let figures = match self.dialect {
                Dialect::Leela => format!("{:.0}", 10_000.0 * rate),
                Dialect::Kata => {
                    let lead = row.score;
                    let share = visits as f64 / depth.positions.max(1) as f64;
                    let lower_bound = (rate - 1.0 / (visits.max(1) as f64).sqrt()).max(0.0);
                    format!(
                        "{rate:.4} scoreMean {lead} scoreLead {lead} prior {share:.4} lcb {lower_bound:.4} order {order}"
                    )
                }
            };
            let _ = write!(
                line,
                "info move {name} visits {visits} winrate {figures} pv {moves} "
            );
        }
        if let Some(Ownership(grid)) = thinking.ownership.as_ref().filter(|_| self.has_ownership) {
            let shares = grid
                .cells()
                .iter()
                .map(|share| format!(" {:.3}", share * self.color.sign() as f32 + 0.0));
            line += &format!("ownership{}", shares.collect::<String>());
        }
        Some(format!("{}\n", line.trim_end()))
    }
}

fn number(word: &str) -> Reply<u32> {
    word.parse().or(Err(SYNTAX_ERROR.to_owned()))
}

/// The names of the moves in a list such as `D4,pass,A1:C3`, where `A1:C3` is a rectangle.
fn moves_in(list: &str, size: Size) -> Reply<Vec<String>> {
    let mut names = Vec::new();
    for item in list.split(',').filter(|item| !item.is_empty()) {
        if ["pass", "resign"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(item))
        {
            names.push(item.to_lowercase());
            continue;
        }
        let corner = |text| size.parse_coordinate(text).or(Err(SYNTAX_ERROR));
        let (one, other) = item.split_once(':').unwrap_or((item, item));
        let one = corner(one)?;
        let other = corner(other)?;
        let is_between = |at: u16, a: u16, b: u16| (a.min(b)..=a.max(b)).contains(&at);
        let is_inside = |point: &Point| {
            is_between(point.x, one.x, other.x) && is_between(point.y, one.y, other.y)
        };
        names.extend(
            size.points()
                .filter(is_inside)
                .map(|point| size.name(point)),
        );
    }
    Ok(names)
}

/// Parses a line of analysis from an outside engine into the candidate moves and the ownership. The
/// figures in the line are from the side of the player to move.
pub(super) fn read_line(
    line: &str,
    dialect: Dialect,
    mover: Color,
    size: Size,
) -> (Vec<Candidate>, Option<Ownership>) {
    let (infos, shares) = line.split_once(" ownership ").unwrap_or((line, ""));
    let shares: Vec<f32> = shares
        .split_whitespace()
        .map_while(|share| share.parse().ok())
        .collect();
    let ownership = (shares.len() == size.area()).then(|| {
        Ownership(Grid::from_fn(size, |point| {
            shares[size.index(point)].clamp(-1.0, 1.0) * mover.sign() as f32
        }))
    });
    let candidate = |info: &str| {
        let words: Vec<&str> = info.split_whitespace().collect();
        let after = |key| words.iter().skip_while(move |&&word| word != key).skip(1);
        let figure = |key| {
            after(key)
                .next()?
                .parse::<f64>()
                .ok()
                .filter(|figure| figure.is_finite())
        };
        let name = |word: &&str| match size.parse_coordinate(word) {
            Ok(point) => Some(size.name(point)),
            Err(_) => word.eq_ignore_ascii_case("pass").then(|| "pass".to_owned()),
        };
        let win_rate = (figure("winrate")?
            / if dialect == Dialect::Leela {
                10_000.0
            } else {
                1.0
            })
        .clamp(0.0, 1.0);
        let first = name(after("move").next()?)?;
        Some(Candidate {
            line: [first]
                .into_iter()
                .chain(after("pv").skip(1).map_while(name))
                .collect(),
            score: round_to(
                figure("scoreLead").or(figure("scoreMean")).unwrap_or(0.0),
                1,
            ),
            win_rate: Some(win_rate),
            worth: (100.0 * win_rate - 50.0).round(),
            positions: (figure("visits")? as u32).into(),
            ..Candidate::default()
        })
    };
    (
        infos.split("info ").filter_map(candidate).collect(),
        ownership,
    )
}
