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

impl Dialect {
    /// The figure that stands for a win rate, a prior or an `lcb` of 1.
    fn scale(self) -> f64 {
        match self {
            Self::Leela => 10_000.0,
            Self::Kata => 1.0,
        }
    }

    fn format_probability(self, probability: f64) -> String {
        match self {
            Self::Leela => format!("{:.0}", probability * self.scale()),
            Self::Kata => format!("{probability:.4}"),
        }
    }

    /// Formats the visits, the win rate and the lead, which both a move and the root have.
    fn format_result(self, visits: u64, win_rate: f64, lead: f64) -> String {
        let win_rate = self.format_probability(win_rate);
        match self {
            Self::Leela => format!("visits {visits} winrate {win_rate}"),
            Self::Kata => {
                format!("visits {visits} winrate {win_rate} scoreMean {lead} scoreLead {lead}")
            }
        }
    }
}

pub(super) struct Analysis {
    dialect: Dialect,
    pub color: Color,
    pub interval: Duration,
    max_moves: usize,
    has_ownership: bool,
    has_root_info: bool,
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
            has_root_info: false,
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
                "rootInfo" if analysis.dialect == Dialect::Kata => {
                    analysis.has_root_info = value()?.parse().or(Err(SYNTAX_ERROR))?
                }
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
            let result = self.dialect.format_result(row.positions, rate, row.score);
            let prior = self.dialect.format_probability(row.prior);
            let lcb = lower_confidence_bound(rate, row.positions);
            let lcb = self.dialect.format_probability(lcb);
            let moves = row.line.join(" ");
            let _ = write!(
                line,
                "info move {name} {result} prior {prior} lcb {lcb} order {order} pv {moves} "
            );
        }
        if self.has_root_info {
            // The root's figures are the means over every visit, also of moves that are not listed.
            let mean = |figure: fn(&Candidate) -> f64| {
                let rows = depth.moves.iter();
                let total: f64 = rows.map(|row| figure(row) * row.positions as f64).sum();
                total / depth.positions.max(1) as f64
            };
            let rate = mean(|row| row.win_rate.unwrap_or_default());
            let lead = round_to(mean(|row| row.score), 1);
            let result = self.dialect.format_result(depth.positions, rate, lead);
            let _ = write!(line, "rootInfo {result} ");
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

/// The lower end of Wilson's 95 % interval for a win rate, with each visit taken as one game.
fn lower_confidence_bound(win_rate: f64, visits: u64) -> f64 {
    const Z: f64 = 1.96;
    let games = visits as f64;
    let wins = win_rate * games;
    let radius = Z * (wins * (1.0 - win_rate) + Z * Z / 4.0).sqrt();
    ((wins + Z * Z / 2.0 - radius) / (games + Z * Z)).max(0.0)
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

/// What an outside engine says of one move: keys with their values, and then the `pv`.
struct Info<'a>(Vec<&'a str>);

impl Info<'_> {
    fn words_after(&self, key: &str) -> impl Iterator<Item = &str> {
        let words = self.0.iter().copied();
        words.skip_while(move |&word| word != key).skip(1)
    }

    fn figure(&self, key: &str) -> Option<f64> {
        let figure: f64 = self.words_after(key).next()?.parse().ok()?;
        figure.is_finite().then_some(figure)
    }

    /// The move as a row of the thinking table, whose figures are from the mover's side.
    fn candidate(&self, dialect: Dialect, is_reversed: bool, size: Size) -> Option<Candidate> {
        let name = |word: &str| match size.parse_coordinate(word) {
            Ok(point) => Some(size.name(point)),
            Err(_) => word.eq_ignore_ascii_case("pass").then(|| "pass".to_owned()),
        };
        let first = name(self.words_after("move").next()?)?;
        let replies = self.words_after("pv").skip(1).map_while(name);
        let probability = |key| Some((self.figure(key)? / dialect.scale()).clamp(0.0, 1.0));
        let mut win_rate = probability("winrate")?;
        let mut lead = self.figure("scoreLead").or(self.figure("scoreMean"));
        if is_reversed {
            win_rate = 1.0 - win_rate;
            lead = lead.map(|lead| -lead);
        }
        // KataGo searches one of several symmetrical moves, and copies its figures to the others.
        let is_copy = self.0.contains(&"isSymmetryOf");
        let visits = if is_copy { 0.0 } else { self.figure("visits")? };
        Some(Candidate {
            line: std::iter::once(first).chain(replies).collect(),
            score: round_to(lead.unwrap_or(0.0), 1),
            win_rate: Some(win_rate),
            worth: (100.0 * win_rate - 50.0).round(),
            prior: probability("prior").unwrap_or(0.0),
            positions: (visits as u32).into(),
            ..Candidate::default()
        })
    }
}

/// Whether the figures are from the side of the player who is not to move.
///
/// KataGo's setting `reportAnalysisWinratesAs` can fix the side, and no command asks for it. But
/// `lcb` is always the bound that is worse for the mover, so it lies above the win rate exactly when
/// that is the opponent's.
fn is_from_opponents_side(infos: &[Info]) -> bool {
    let excess = |info: &Info| Some(info.figure("lcb")? - info.figure("winrate")?);
    infos.iter().filter_map(excess).sum::<f64>() > 0.0
}

/// Parses a line of analysis from an outside engine into the candidate moves and the ownership.
pub(super) fn read_line(
    line: &str,
    dialect: Dialect,
    mover: Color,
    size: Size,
) -> (Vec<Candidate>, Option<Ownership>) {
    let (infos, shares) = line.split_once(" ownership ").unwrap_or((line, ""));
    let infos: Vec<Info> = infos
        .split("info ")
        .map(|info| Info(info.split_whitespace().collect()))
        .collect();
    let is_reversed = is_from_opponents_side(&infos);
    let side = if is_reversed { mover.opponent() } else { mover };
    let shares: Vec<f32> = shares
        .split_whitespace()
        .map_while(|share| share.parse().ok())
        .collect();
    let ownership = (shares.len() == size.area()).then(|| {
        Ownership(Grid::from_fn(size, |point| {
            shares[size.index(point)].clamp(-1.0, 1.0) * side.sign() as f32
        }))
    });
    let candidates = infos
        .iter()
        .filter_map(|info| info.candidate(dialect, is_reversed, size))
        .collect();
    (candidates, ownership)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lower_bound_is_wilsons() {
        for (win_rate, visits, bound) in [(0.5, 100, 0.404), (1.0, 10, 0.722), (0.7, 0, 0.0)] {
            assert_eq!(round_to(lower_confidence_bound(win_rate, visits), 3), bound);
        }
    }

    #[test]
    fn the_root_has_the_means_over_all_visits() {
        let size = Size::new(9, 9);
        let given = "info move C3 visits 30 winrate 0.6 scoreLead 2 prior 0.1 pv C3 D4 \
                     info move D4 visits 10 winrate 0.2 scoreLead -6 prior 0.7 pv D4";
        let (moves, _) = read_line(given, Dialect::Kata, Color::Black, size);
        let thinking = Thinking::of_playouts(moves, None, 1.0);
        let line_for = |command| {
            let request = Request::parse(command).unwrap();
            let analysis = Analysis::new(&request, Color::Black, size).unwrap();
            analysis.line(&thinking).unwrap()
        };
        assert_eq!(
            line_for("kata-analyze maxmoves 1 rootInfo true"),
            "info move C3 visits 30 winrate 0.6000 scoreMean 2 scoreLead 2 prior 0.1000 lcb 0.4232 \
             order 0 pv C3 D4 rootInfo visits 40 winrate 0.5000 scoreMean 0 scoreLead 0\n"
        );
        assert_eq!(
            line_for("lz-analyze"),
            "info move C3 visits 30 winrate 6000 prior 1000 lcb 4232 order 0 pv C3 D4 \
             info move D4 visits 10 winrate 2000 prior 7000 lcb 567 order 1 pv D4\n"
        );
    }
}
