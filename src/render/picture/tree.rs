//! An engine's search tree, from the root on the left.

use std::cmp::Ordering;

use super::{Anchor, INK, Picture, Rgb, Shape, Spot, WHITE, text_width};
use crate::agent::tree::{EdgeScore, MinimaxScore, TreeEdge, TreeNode};
use crate::board::Color;
use crate::render::table;
use crate::render::thinking::signed;

const MARGIN: f64 = 24.0;
const ROW: f64 = 25.0;
/// The distance from the end of a move's text to the start of its replies.
const GAP: f64 = 44.0;
const MIN_WIDTH: f64 = 720.0;
const EXPECTED: Rgb = 0x0072b2;
const FAINT: Rgb = 0x8a857c;
const CUT: Rgb = 0xc62828;
const MAX_PRUNED_MOVES_NAMED: usize = 3;

pub(crate) struct Tree<'a> {
    pub title: String,
    /// A line or two on how to read it.
    pub captions: Vec<String>,
    pub mover: Color,
    pub root: &'a TreeNode,
}

impl Tree<'_> {
    pub fn draw(&self) -> Picture {
        let mut widths = Vec::new();
        measure(self.root, 0, &mut widths);
        let top = MARGIN + 52.0 + 20.0 * self.captions.len() as f64;
        let mut painter = TreePainter {
            picture: Picture::default(),
            widths,
            next_row: top,
        };
        let root = painter.node(self.root, 0, MARGIN + 6.0, self.mover, true);
        painter.picture.circle(root, 5.0, INK);

        let captions = self
            .captions
            .iter()
            .map(|caption| text_width(caption, 13.0))
            .fold(MIN_WIDTH, f64::max);
        let width =
            2.0 * MARGIN + captions.max(painter.widths.iter().map(|width| width + GAP).sum());
        let mut picture = Picture::on_paper(width, painter.next_row + MARGIN / 2.0);
        picture.heading(
            (MARGIN, MARGIN + 16.0),
            20.0,
            &self.title,
            width - 2.0 * MARGIN,
        );
        for (line, caption) in (0..).zip(&self.captions) {
            picture.text(
                (MARGIN, MARGIN + 42.0 + 20.0 * f64::from(line)),
                13.0,
                Anchor::Start,
                INK,
                caption,
            );
        }
        picture.add(Shape::Inset((0.0, 0.0), 1.0, painter.picture));
        picture
    }
}

fn amount(amount: MinimaxScore) -> String {
    match amount {
        MinimaxScore::Evaluation(0) => "0".to_owned(),
        MinimaxScore::Evaluation(score) => format!("{score:+}"),
        MinimaxScore::Lead(lead) if lead.is_infinite() => {
            if lead > 0.0 { "∞" } else { "-∞" }.to_owned()
        }
        MinimaxScore::Lead(lead) => format!("{} {lead:+}", if lead > 0.0 { "win" } else { "loss" }),
    }
}

/// The text for a move: its name and value, and a remark that is drawn more faintly.
fn words(TreeEdge { name, worth, .. }: &TreeEdge) -> [String; 2] {
    match *worth {
        EdgeScore::Minimax {
            amount: score,
            truth,
            window,
        } => {
            let sign = match truth {
                Ordering::Less => "≤",
                Ordering::Equal => "=",
                Ordering::Greater => "≥",
            };
            let window = window.map(|ends| format!("[{}]", ends.map(amount).join(", ")));
            [
                format!("{name} {sign} {}", amount(score)),
                window.unwrap_or_default(),
            ]
        }
        EdgeScore::Playouts { win_rate, visits } => [
            format!("{name}: {:.0} %", 100.0 * win_rate),
            format!("of {}", table::count(visits.into())),
        ],
        EdgeScore::Lookahead { now, ahead } if ahead != now => [
            format!("{name}: {now:+} now, {ahead:+} ahead"),
            String::new(),
        ],
        EdgeScore::Lookahead { now, .. } => [format!("{name}: {now:+} now"), String::new()],
        EdgeScore::PredictedReply(strategy) => [name.clone(), strategy.to_string()],
        EdgeScore::Rejected { now } => [
            format!("{name}: {} now", signed(now)),
            "rejected".to_owned(),
        ],
    }
}

/// The rows that stand for the moves that are not drawn.
fn omitted_rows(TreeNode { hidden, cut, .. }: &TreeNode) -> impl Iterator<Item = (String, Rgb)> {
    let more = if cut.len() > MAX_PRUNED_MOVES_NAMED {
        " …"
    } else {
        ""
    };
    let names = cut[..cut.len().min(MAX_PRUNED_MOVES_NAMED)].join(" ");
    let hidden = (*hidden > 0).then(|| (format!("{hidden} more searched"), FAINT));
    hidden
        .into_iter()
        .chain((!cut.is_empty()).then(|| (format!("{} cut: {names}{more}", cut.len()), CUT)))
}

fn row_width([text, remark]: &[String; 2]) -> f64 {
    23.0 + text_width(text, 13.0)
        + if remark.is_empty() {
            0.0
        } else {
            8.0 + text_width(remark, 11.0)
        }
}

/// Finds the widest row at each ply.
fn measure(node: &TreeNode, ply: usize, widths: &mut Vec<f64>) {
    let spans = node.edges.iter().map(|edge| row_width(&words(edge)));
    let Some(widest) = spans
        .chain(omitted_rows(node).map(|(text, _)| text_width(&text, 13.0)))
        .reduce(f64::max)
    else {
        return;
    };
    widths.resize(widths.len().max(ply + 1), 0.0);
    widths[ply] = widths[ply].max(widest);
    for edge in &node.edges {
        measure(&edge.node, ply + 1, widths);
    }
}

struct TreePainter {
    picture: Picture,
    widths: Vec<f64>,
    next_row: f64,
}

impl TreePainter {
    fn take_row(&mut self) -> f64 {
        self.next_row += ROW;
        self.next_row - ROW
    }

    /// Draws the moves of one position to the right of `left`, and gives the spot that they fan out from.
    fn node(
        &mut self,
        node: &TreeNode,
        ply: usize,
        left: f64,
        mover: Color,
        is_expected: bool,
    ) -> Spot {
        let x = left + GAP - 8.0;
        let mut edges = Vec::new();
        for edge in &node.edges {
            let is_expected = is_expected && edge.is_best;
            let (color, width) = if is_expected {
                (EXPECTED, 2.6)
            } else {
                (FAINT, 1.0)
            };
            let words = words(edge);
            let right = x + self.widths[ply];
            let y = self
                .node(&edge.node, ply + 1, right, mover.opponent(), is_expected)
                .1;
            if edge.node != TreeNode::default() {
                self.picture
                    .line(&[(x + row_width(&words), y), (right, y)], color, width);
            }
            self.picture.circle((x + 8.0, y), 7.0, INK);
            self.picture
                .circle((x + 8.0, y), 6.0, [INK, WHITE][mover.index()]);
            self.picture.text(
                (x + 19.0, y + 4.5),
                13.0,
                Anchor::Start,
                if is_expected { EXPECTED } else { INK },
                &words[0],
            );
            self.picture.text(
                (x + row_width(&words) - 4.0, y + 4.0),
                11.0,
                Anchor::End,
                FAINT,
                &words[1],
            );
            edges.push((y, color, width, false));
        }
        for (text, color) in omitted_rows(node) {
            let y = self.take_row();
            self.picture
                .text((x + 3.0, y + 4.0), 12.0, Anchor::Start, color, &text);
            edges.push((y, color, 1.0, color == CUT));
        }
        let middle = match edges[..] {
            [] => self.take_row(),
            _ => (edges[0].0 + edges[edges.len() - 1].0) / 2.0,
        };
        for (y, color, width, is_cut) in edges {
            self.picture
                .line(&[(left, middle), (x - 12.0, y), (x - 1.0, y)], color, width);
            for slash in [x - 9.0, x - 5.0].into_iter().filter(|_| is_cut) {
                self.picture
                    .line(&[(slash - 2.0, y + 5.0), (slash + 2.0, y - 5.0)], CUT, 1.4);
            }
        }
        (left, middle)
    }
}
