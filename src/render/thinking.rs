//! The thinking table, laid out for a given width.

use unicode_width::UnicodeWidthStr;

use super::table::{self, count, counted};
use crate::agent::{AreaMeasure, Candidate, Depth, Sum, Thinking};

/// The least room in which a line of play is worth showing beside other columns.
const MIN_LINE_WIDTH: usize = 18;

pub(crate) const REJECTED: [&str; 2] = ["Rejected", ">Now"];

/// A heading (which begins with `>` in a column of numbers), and a cell for each row.
type Column = (String, Vec<String>);

/// What a depth's table is about.
pub(crate) fn heading(thinking: &Thinking, depth: &Depth, top: usize) -> String {
    let all = counted(depth.moves.len() as u64, "move");
    let shown = if top < depth.moves.len() {
        format!("top {top} of {all}")
    } else {
        all
    };
    let positions = counted(depth.positions, "position");
    let time = table::duration(depth.seconds);
    match thinking.summary.strategy {
        Some(strategy) => {
            let ties = match thinking.summary.area {
                Some(AreaMeasure::Influence) => "",
                _ if thinking.summary.sampled => " ties sampled,",
                _ => " all ties followed,",
            };
            format!(
                "Level {}, {strategy} strategy: {shown} kept,{ties} {positions}, {time}",
                depth.depth
            )
        }
        None if thinking.summary.playouts.is_some() => {
            format!(
                "Tree search: {shown}, {}, {time}",
                counted(depth.positions, "playout")
            )
        }
        None => format!(
            "Depth {}: {shown}, {positions}, {time}, finished at {}",
            depth.depth,
            table::duration(depth.finished_at)
        ),
    }
}

/// How far the engine looked, in a few words.
pub(crate) fn extent(thinking: &Thinking, depth: &Depth) -> String {
    match thinking.summary.strategy {
        Some(strategy) => format!(
            "{strategy}, {} kept{}",
            depth.moves.len(),
            if thinking.summary.sampled {
                ", sampled"
            } else {
                ""
            }
        ),
        None if thinking.summary.playouts.is_some() => counted(depth.positions, "playout"),
        None => format!(
            "depth {}, {}",
            depth.depth,
            table::duration(depth.finished_at)
        ),
    }
}

pub(crate) fn score(row: &Candidate) -> String {
    if let Some(rate) = row.win_rate {
        return table::percent(rate);
    }
    let text = match (row.outcome, row.margin) {
        (Some(outcome), Some(margin)) if margin != 0.0 => format!("{} {margin:+}", outcome.title()),
        (Some(outcome), _) => outcome.title().to_owned(),
        (None, _) => format!(
            "{}{}",
            if row.is_bound { "≤" } else { "" },
            signed(row.score)
        ),
    };
    if row.extended && !row.changes.is_empty() {
        text + "*"
    } else {
        text
    }
}

pub(super) fn signed(value: f64) -> String {
    if value == 0.0 {
        "0".to_owned()
    } else {
        format!("{value:+}")
    }
}

/// A score with the sum that it comes from.
fn sum(
    Sum {
        score,
        terms,
        bonus,
    }: Sum,
) -> String {
    match (terms, bonus) {
        (None, _) => signed(score),
        (Some([(a, gained), (b, taken)]), None) => {
            format!("{a}×{gained} + {b}×{taken} = {}", signed(score))
        }
        (Some([(a, gained), (b, taken)]), Some(bonus)) => {
            format!("{a}×{gained:.1} + {b}×{taken:.1} + {bonus:.1} = {score:+.1}")
        }
    }
}

/// What the columns of the lookahead agent's table mean.
fn lookahead_legend(thinking: &Thinking) -> Option<String> {
    let [best, _] = thinking.best()?.sums?;
    let weights = match best.terms {
        Some([(a, _), (b, _)]) => format!(
            " The strategy sets the weights: a, here {a}, for area that the mover gains, and b, here {b}, for area that the opponent loses."
        ),
        None => String::new(),
    };
    let (now, ahead) = match thinking.summary.area? {
        AreaMeasure::Influence => (
            "Now is the move's own score: a × area gained + b × area taken + the strategy's bonus, compared with passing.",
            " Ahead is the same sum at the end of the line, and decides among the kept moves.",
        ),
        AreaMeasure::Stones => (
            match best.terms {
                Some(_) => "Now is the move's own score: a × area gained + b × area taken.",
                None => "Now is the move's own score, which is 1 for any move on so empty a board.",
            },
            " Ahead is the best such score that it met along the line, and decides among the kept moves.",
        ),
    };
    Some(
        now.to_owned()
            + &weights
            + if thinking.summary.ahead.is_some() {
                ahead
            } else {
                ""
            },
    )
}

/// What there is to say under the deepest table.
pub(crate) fn remarks(thinking: &Thinking) -> Vec<String> {
    let saving = thinking.positions_if_pruned.zip(thinking.depths.first()).map(|(pruned, Depth { depth, positions, .. })| {
        let saved = table::percent(1.0 - pruned as f64 / *positions as f64);
        format!("Depth {depth} took {} without pruning, and takes {} with it: pruning saves {saved}.", counted(*positions, "position"), count(pruned))
    });
    lookahead_legend(thinking)
        .into_iter()
        .chain(saving)
        .collect()
}

/// The best moves that the lookahead agent did not keep, as a table.
pub(crate) fn rejected(thinking: &Thinking) -> Vec<String> {
    table::layout(&REJECTED, rejected_rows(thinking))
}

pub(crate) fn rejected_rows(thinking: &Thinking) -> impl Iterator<Item = Vec<String>> {
    thinking
        .rejected
        .iter()
        .map(|(name, score)| vec![name.clone(), sum(*score)])
}

/// The expected moves, with the strategy behind each predicted reply.
pub(crate) fn line(row: &Candidate) -> String {
    let word = |(index, name): (usize, &String)| match row
        .strategies
        .get(index)
        .filter(|_| index % 2 == 1)
    {
        Some(strategy) => format!("{name} ({strategy})"),
        None => name.clone(),
    };
    row.line
        .iter()
        .enumerate()
        .map(word)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The columns of a depth's table, by what they are for.
pub(crate) struct Columns {
    /// A row's number and its move.
    pub keys: [Column; 2],
    pub figures: Vec<Column>,
    pub criteria: Vec<Column>,
    pub line: Column,
}

/// A depth's best moves as tables, the headings first in each. Columns that do not fit the width
/// go into a further table of the same rows, so that none is lost.
pub(crate) fn tables(
    thinking: &Thinking,
    depth: &Depth,
    top: usize,
    width: usize,
) -> Vec<Vec<String>> {
    pack(columns(thinking, depth, top), width)
}

/// Where there are criteria, the first row is for the position itself.
pub(crate) fn columns(thinking: &Thinking, depth: &Depth, top: usize) -> Columns {
    let rows = &depth.moves[..top.min(depth.moves.len())];
    let has_position = !thinking.criteria.is_empty();
    let column = |heading: &str, position: String, cell: &dyn Fn(&Candidate) -> String| -> Column {
        (
            heading.to_owned(),
            has_position
                .then_some(position)
                .into_iter()
                .chain(rows.iter().map(cell))
                .collect(),
        )
    };
    let plain =
        |heading: &str, cell: &dyn Fn(&Candidate) -> String| column(heading, String::new(), cell);

    let mut numbers = plain(">#", &|_| String::new());
    numbers
        .1
        .iter_mut()
        .skip(has_position.into())
        .zip(1..)
        .for_each(|(cell, number)| *cell = format!("{number}"));
    let keys = [
        numbers,
        column("Move", "Position".to_owned(), &|row| row.line[0].clone()),
    ];
    let is_tree_search = thinking.summary.playouts.is_some();
    let mut figures = match is_tree_search {
        true => {
            vec![
                plain(">Win rate", &score),
                plain(">Margin", &|row| format!("{:+.1}", row.score)),
            ]
        }
        // Only Now shows its sum, because two sums would leave no room for what each move does.
        false if rows.iter().all(|row| row.reason.is_some()) => {
            let now = |row: &Candidate| row.sums.map(|[now, _]| sum(now)).unwrap_or_default();
            let ahead = |row: &Candidate| {
                format!("{}{:+.1}", if row.is_bound { "≤" } else { "" }, row.score)
            };
            let mut figures = vec![
                plain("Does", &|row| row.reason.clone().unwrap_or_default()),
                plain(">Now", &now),
            ];
            figures.extend((depth.depth > 1).then(|| plain(">Ahead", &ahead)));
            return Columns {
                keys,
                figures,
                criteria: Vec::new(),
                line: plain("Line", &line),
            };
        }
        false if rows.iter().all(|row| row.sums.is_some()) => {
            let sum_at = |when: usize| {
                move |row: &Candidate| row.sums.map(|sums| sum(sums[when])).unwrap_or_default()
            };
            [plain(">Now", &sum_at(0)), plain(">Ahead", &sum_at(1))][..depth.depth.min(2) as usize]
                .to_vec()
        }
        false => vec![column(
            ">Score",
            signed(thinking.position_score().into()),
            &score,
        )],
    };
    if rows.iter().any(|row| row.finished_at > 0.0) {
        figures.push(plain(">Done", &|row| table::duration(row.finished_at)));
        figures.push(plain(">Time", &|row| table::duration(row.seconds)));
    }
    figures.push(plain(
        if is_tree_search {
            ">Visits"
        } else {
            ">Positions"
        },
        &|row| count(row.positions),
    ));
    figures.push(plain(">Share", &|row| {
        format!(
            "{:.0} %",
            100.0 * row.positions as f64 / depth.positions.max(1) as f64
        )
    }));
    let criteria = thinking
        .criteria
        .iter()
        .enumerate()
        .map(|(index, &(name, value))| {
            column(&format!(">{name}"), signed(value.into()), &|row| {
                signed(row.changes[index].into())
            })
        });
    Columns {
        keys,
        figures,
        criteria: criteria.collect(),
        line: plain("Line", &line),
    }
}

/// The width that some columns need, with the gaps between them.
fn total_width(columns: &[Column]) -> usize {
    let widest = |(heading, cells): &Column| {
        cells
            .iter()
            .map(|cell| cell.width())
            .fold(heading.trim_start_matches('>').len(), usize::max)
    };
    columns.iter().map(|column| widest(column) + 2).sum()
}

fn pack(
    Columns {
        keys,
        figures,
        criteria,
        line,
    }: Columns,
    width: usize,
) -> Vec<Vec<String>> {
    let width_left = width.saturating_sub(total_width(&keys));
    let split = |columns: Vec<Column>| {
        let mut groups: Vec<Vec<Column>> = Vec::new();
        for column in columns {
            match groups.last_mut() {
                Some(group)
                    if total_width(group) + total_width(std::slice::from_ref(&column))
                        <= width_left + 2 =>
                {
                    group.push(column)
                }
                _ => groups.push(vec![column]),
            }
        }
        groups
    };
    let all_fit = total_width(&figures) + total_width(&criteria) + MIN_LINE_WIDTH <= width_left;
    let mut groups = if all_fit {
        vec![[figures, criteria].concat()]
    } else {
        [split(figures), split(criteria)].concat()
    };
    let line_group = groups
        .iter()
        .position(|group| total_width(group) + MIN_LINE_WIDTH <= width_left)
        .unwrap_or_else(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
    let line_room = width_left.saturating_sub(total_width(&groups[line_group]));
    groups[line_group].push((
        line.0,
        line.1.iter().map(|line| shorten(line, line_room)).collect(),
    ));

    let lay_out = |group: &Vec<Column>| {
        let columns: Vec<&Column> = keys.iter().chain(group).collect();
        let rows = (0..keys[0].1.len())
            .map(|row| columns.iter().map(|column| column.1[row].clone()).collect());
        table::layout(
            &columns.iter().map(|column| &column.0).collect::<Vec<_>>(),
            rows,
        )
    };
    groups.iter().map(lay_out).collect()
}

/// Cuts a line of moves after a whole move.
fn shorten(line: &str, room: usize) -> String {
    if line.len() <= room {
        return line.to_owned();
    }
    let kept = line[..room.saturating_sub(1)]
        .rsplit_once(' ')
        .map_or("", |(kept, _)| kept);
    format!("{kept} …")
}
