//! The 3×3 shapes in which a reply is urgent: the hanes, cuts and edge blocks that Gelly, Wang,
//! Munos and Teytaud describe in "Modification of UCT with Patterns in Monte-Carlo Go" (2006).

use std::sync::LazyLock;

use crate::board::Color;
use crate::game::go::Surroundings;

/// The square round an empty point, turned one way and seen by one colour. Each field has a bit
/// for each neighbour.
struct View {
    ours: u8,
    theirs: u8,
    edge: u8,
}

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;
const UP_RIGHT: u8 = 16;
const DOWN_RIGHT: u8 = 32;
const DOWN_LEFT: u8 = 64;
const UP_LEFT: u8 = 128;

impl View {
    /// `is_our_move` says whether the side to play is the one that sees it.
    fn is_urgent(&self, is_our_move: bool) -> bool {
        let all = |set: u8, points: u8| set & points == points;
        let ours = |points| all(self.ours, points);
        let theirs = |points| all(self.theirs, points);
        let empty = |points| all(!(self.ours | self.theirs | self.edge), points);
        if self.edge != 0 {
            let chase = ours(UP_LEFT) && theirs(LEFT) && empty(UP);
            let block_a_cut = ours(UP) && theirs(RIGHT) && !ours(LEFT);
            let in_contact = ours(UP) && theirs(UP_RIGHT);
            let answers_contact = is_our_move || !ours(RIGHT) || theirs(LEFT);
            return self.edge == DOWN_LEFT | DOWN | DOWN_RIGHT
                && (chase || block_a_cut || (in_contact && answers_contact));
        }
        let in_contact = ours(UP_LEFT) && theirs(UP);
        let enclosing_hane = ours(UP_RIGHT) && empty(LEFT | RIGHT);
        let open_hane =
            empty(LEFT | RIGHT | DOWN) && (empty(UP_RIGHT) || (theirs(UP_RIGHT) && is_our_move));
        let turn = ours(LEFT) && empty(RIGHT | DOWN);
        let is_protected = (theirs(RIGHT) && empty(DOWN)) || (theirs(DOWN) && empty(RIGHT));
        let cut = theirs(LEFT) && !is_protected;
        let push_through =
            ours(UP) && theirs(LEFT | RIGHT) && self.theirs & (DOWN_LEFT | DOWN | DOWN_RIGHT) == 0;
        (in_contact && (enclosing_hane || open_hane || turn || cut)) || push_through
    }
}

fn quarter_turn(bits: u8) -> u8 {
    (bits << 1 & 0xEE) | (bits >> 3 & 0x11)
}

fn mirror(bits: u8) -> u8 {
    (bits & (UP | DOWN))
        | (bits & RIGHT) << 2
        | (bits & LEFT) >> 2
        | (bits & 0xF0).reverse_bits() << 4
}

/// A bit for each of the 65,536 surroundings, with Black to play.
static URGENT: LazyLock<[u64; 1024]> = LazyLock::new(|| {
    let mut table = [0; 1024];
    for code in 0..=u16::MAX {
        let around = Surroundings(code);
        let mut sets = [
            around.stones(Color::Black),
            around.stones(Color::White),
            around.edge(),
        ];
        for symmetry in 0..8 {
            let [black, white, edge] = sets;
            let is_urgent = View {
                ours: black,
                theirs: white,
                edge,
            }
            .is_urgent(true)
                || View {
                    ours: white,
                    theirs: black,
                    edge,
                }
                .is_urgent(false);
            table[usize::from(code / 64)] |= u64::from(is_urgent) << (code % 64);
            sets = sets.map(if symmetry == 3 { mirror } else { quarter_turn });
        }
    }
    table
});

#[inline]
pub(super) fn is_urgent(around: Surroundings, color: Color) -> bool {
    let code = around.0.rotate_left(8 * color.index() as u32);
    URGENT[usize::from(code / 64)] >> (code % 64) & 1 == 1
}

/// Whether a stone here would make three in an L round an empty point: slow, and short of liberties.
pub(super) fn is_empty_triangle(around: Surroundings, color: Color) -> bool {
    let ours = around.stones(color);
    let empty = around.empty();
    let next = |bits: u8| quarter_turn(quarter_turn(quarter_turn(bits)));
    // Corner i lies between sides i and i + 1.
    let both = ours & next(ours);
    let one = (ours & next(empty)) | (empty & next(ours));
    ((both & empty >> 4) | (one & ours >> 4)) & Surroundings::SIDES != 0
}
