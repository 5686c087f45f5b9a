//! The fast Go board. Each move updates its stones, chains and liberties, and allocates no memory.
//!
//! A *chain* is a set of connected stones of one colour, and its *liberties* are the empty points
//! next to it.
//!
//! The board knows only simple ko. [`Go`](super::Go) adds the turn, komi and superko.

mod play;

use super::vertex::{NONE, PerVertex, Surroundings, VERTICES, Vertex};
use crate::board::{Color, Point, Region, Size};
use crate::util::Bits;
use crate::util::random::scramble;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Black,
    White,
    Empty,
    Edge,
}

impl From<Color> for Cell {
    #[inline]
    fn from(color: Color) -> Self {
        if color == Color::Black {
            Self::Black
        } else {
            Self::White
        }
    }
}

/// A chain is identified by one of its stones, called its head. Empty and edge points belong to the
/// dummy chain [`NONE`], whose counts mean nothing. Because of that, a move can update the liberties
/// of all four neighbours without first checking which of them are stones.
pub(crate) type Chain = Vertex;

/// Zobrist hashing: a random number for each colour and vertex. A position's hash is the XOR of the
/// numbers of its stones, so adding or removing a stone takes only one XOR.
static ZOBRIST: [[u64; VERTICES]; 2] = {
    let mut keys = [[0; VERTICES]; 2];
    let mut index = 0;
    while index < 2 * VERTICES {
        keys[index % 2][index / 2] = scramble(index as u64);
        index += 1;
    }
    keys
};

#[inline]
fn zobrist(color: Color, vertex: Vertex) -> u64 {
    ZOBRIST[color.index()][usize::from(vertex) % VERTICES]
}

/// What the board stores for one vertex.
#[derive(Clone, Copy, Debug)]
struct VertexData {
    cell: Cell,
    surroundings: Surroundings,
    chain: Chain,
    /// For a stone, the next stone of its chain, in a circular linked list. For an empty point, its
    /// index in `empties`.
    link: u16,
    /// If this vertex is the head of a chain, these are the chain's numbers of stones and liberties.
    stones: u16,
    liberties: u16,
}

#[derive(Debug)]
pub(crate) struct Board {
    side: u16,
    /// The offset from a vertex to each neighbour, in the order of [`Surroundings`].
    offsets: [i16; 8],
    vertices: PerVertex<VertexData>,
    /// The liberties of each chain, as a bit set of vertices that is `words` words long.
    liberty_sets: Vec<u64>,
    words: usize,
    empties: PerVertex<Vertex>,
    empty_count: u16,
    stone_counts: [u16; 2],
    hash: u64,
    /// The point where this colour may not retake at once.
    ko: (Vertex, Color),
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self {
            liberty_sets: self.liberty_sets.clone(),
            ..*self
        }
    }

    /// Copies only the vertices in use, and allocates nothing.
    fn clone_from(&mut self, source: &Self) {
        self.vertices
            .copy_first(source.vertex_count(), &source.vertices);
        self.empties
            .copy_first(source.empties().len(), &source.empties);
        self.liberty_sets.clone_from(&source.liberty_sets);
        Self {
            side: self.side,
            offsets: self.offsets,
            words: self.words,
            empty_count: self.empty_count,
            stone_counts: self.stone_counts,
            hash: self.hash,
            ko: self.ko,
            ..
        } = *source;
    }
}

impl Board {
    /// A board with these stones on it. Nothing is captured, as in a record's setup.
    pub fn new(side: u16, stone_at: impl Fn(Point) -> Option<Color>) -> Self {
        let row = side as i16 + 1;
        let surroundings = Surroundings(u16::MAX);
        let edge = VertexData {
            cell: Cell::Edge,
            surroundings,
            chain: NONE,
            link: 0,
            stones: 0,
            liberties: 0,
        };
        let mut board = Self {
            side,
            offsets: [-row, 1, row, -1, 1 - row, row + 1, row - 1, -row - 1],
            vertices: PerVertex::filled(edge),
            liberty_sets: Vec::new(),
            words: 0,
            empties: PerVertex::filled(NONE),
            empty_count: 0,
            stone_counts: [0; 2],
            hash: 0,
            ko: (NONE, Color::Black),
        };
        board.words = board.vertex_count().div_ceil(64);
        board.liberty_sets = vec![0; board.vertex_count() * board.words];
        for point in board.size().points() {
            board.flip_surroundings(board.vertex(point), 0x0101);
            board.make_empty(board.vertex(point));
        }
        for point in board.size().points() {
            if let Some(color) = stone_at(point) {
                board.add_stone(color, board.vertex(point));
            }
        }
        board
    }

    #[inline]
    pub fn size(&self) -> Size {
        Size::square(self.side)
    }

    /// One more than the highest vertex, the edge included.
    #[inline]
    pub fn vertex_count(&self) -> usize {
        usize::from((self.side + 2) * (self.side + 1) + 1)
    }

    #[inline]
    pub fn vertex(&self, point: Point) -> Vertex {
        (point.y + 1) * (self.side + 1) + point.x + 1
    }

    #[inline]
    pub fn point(&self, vertex: Vertex) -> Point {
        Point::new(vertex % (self.side + 1) - 1, vertex / (self.side + 1) - 1)
    }

    /// Neighbour `index`, in the order of [`Surroundings`].
    #[inline]
    pub fn neighbour(&self, vertex: Vertex, index: usize) -> Vertex {
        vertex.wrapping_add_signed(self.offsets[index % 8])
    }

    #[inline]
    pub fn sides(&self, vertex: Vertex) -> [Vertex; 4] {
        [
            vertex - self.side - 1,
            vertex + 1,
            vertex + self.side + 1,
            vertex - 1,
        ]
    }

    /// The neighbours whose bits are set in `bits`, in the order of [`Surroundings`].
    #[inline]
    pub fn neighbours(&self, vertex: Vertex, bits: u8) -> impl Iterator<Item = Vertex> {
        Bits(bits.into()).map(move |index| self.neighbour(vertex, index))
    }

    /// The chain of each stone of `color` beside a vertex. The same chain may appear more than once.
    #[inline]
    pub fn chains_beside(&self, vertex: Vertex, color: Color) -> impl Iterator<Item = Chain> {
        let sides = self.surroundings(vertex).stones(color) & Surroundings::SIDES;
        self.neighbours(vertex, sides)
            .map(|stone| self.chain(stone))
    }

    #[inline]
    pub fn cell(&self, vertex: Vertex) -> Cell {
        self.vertices[vertex].cell
    }

    #[inline]
    pub fn stone(&self, vertex: Vertex) -> Option<Color> {
        Color::ALL.get(self.cell(vertex) as usize).copied()
    }

    #[inline]
    pub fn surroundings(&self, vertex: Vertex) -> Surroundings {
        self.vertices[vertex].surroundings
    }

    #[inline]
    pub fn chain(&self, stone: Vertex) -> Chain {
        self.vertices[stone].chain
    }

    #[inline]
    pub fn liberty_count(&self, chain: Chain) -> u16 {
        self.vertices[chain].liberties
    }

    #[inline]
    pub fn chain_size(&self, chain: Chain) -> u16 {
        self.vertices[chain].stones
    }

    #[inline]
    pub fn stones(&self, chain: Chain) -> impl Iterator<Item = Vertex> {
        let next =
            move |&stone: &Vertex| Some(self.vertices[stone].link).filter(|&next| next != chain);
        std::iter::successors(Some(chain), next)
    }

    #[inline]
    pub fn liberties(&self, chain: Chain) -> impl Iterator<Item = Vertex> {
        let words = self.liberty_sets[usize::from(chain) * self.words..][..self.words]
            .iter()
            .enumerate();
        words.flat_map(|(index, &word)| Bits(word).map(move |bit| (64 * index + bit) as Vertex))
    }

    /// How many liberties the chain of a stone on this empty point would have. If the move captures,
    /// only the captured stones right next to the point are counted as new liberties.
    #[inline]
    pub fn liberties_after(&self, color: Color, vertex: Vertex) -> u32 {
        // For each side: the word and the bit of the liberty that the side itself gives, where its
        // chain's liberty set starts, and a mask that is all ones if that chain is ours. Masks are
        // used because they are faster here than branches.
        let sides = self.sides(vertex).map(|side| {
            let cell = self.cell(side);
            let chain = self.chain(side);
            let is_captured = (cell == color.opponent().into()) & (self.liberty_count(chain) == 1);
            let bit = u64::from((cell == Cell::Empty) | is_captured) << (side % 64);
            (
                usize::from(side / 64),
                bit,
                usize::from(chain) * self.words,
                u64::from(cell == color.into()).wrapping_neg(),
            )
        });
        let count_word = |word: usize| {
            let add =
                |set: u64, &(word_of_bit, bit, first, friend_mask): &(usize, u64, usize, u64)| {
                    set | if word_of_bit == word { bit } else { 0 }
                        | self.liberty_sets[first + word] & friend_mask
                };
            let itself = u64::from(usize::from(vertex / 64) == word) << (vertex % 64);
            (sides.iter().fold(0, add) & !itself).count_ones()
        };
        (0..self.words).map(count_word).sum()
    }

    pub fn chains(&self) -> impl Iterator<Item = Chain> {
        (1..self.vertex_count() as Vertex).filter(|&vertex| self.chain(vertex) == vertex)
    }

    /// The chains of `color` beside a vertex that have exactly this many liberties. The same chain
    /// may appear more than once.
    #[inline]
    pub fn chains_with_liberties(
        &self,
        vertex: Vertex,
        color: Color,
        liberties: u16,
    ) -> impl Iterator<Item = Chain> {
        let is_short = |side: Vertex| {
            (self.cell(side) == color.into()) & (self.liberty_count(self.chain(side)) == liberties)
        };
        let sides = self
            .sides(vertex)
            .iter()
            .rev()
            .fold(0, |bits, &side| 2 * bits + u8::from(is_short(side)));
        self.neighbours(vertex, sides)
            .map(|stone| self.chain(stone))
    }

    /// The empty points, in no particular order.
    #[inline]
    pub fn empties(&self) -> &[Vertex] {
        self.empties.first(self.empty_count.into())
    }

    #[inline]
    pub fn stone_count(&self, color: Color) -> u16 {
        self.stone_counts[color.index()]
    }

    /// The Zobrist hash of the stones.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// The hash after a move that is not suicide.
    pub fn hash_after(&self, color: Color, vertex: Vertex) -> u64 {
        let mut hash = self.hash ^ zobrist(color, vertex);
        let mut captured = [NONE; 4];
        for (index, chain) in self.chains_beside(vertex, color.opponent()).enumerate() {
            if self.liberty_count(chain) == 1 && !captured.contains(&chain) {
                captured[index] = chain;
                self.stones(chain)
                    .for_each(|stone| hash ^= zobrist(color.opponent(), stone));
            }
        }
        hash
    }

    /// Whether a stone on this empty point would capture anything.
    #[inline]
    pub fn captures(&self, color: Color, vertex: Vertex) -> bool {
        self.sides(vertex).iter().fold(false, |found, &side| {
            let is_enemy = self.cell(side) == color.opponent().into();
            found | (is_enemy & (self.liberty_count(self.chain(side)) == 1))
        })
    }

    /// Whether a stone on this empty point would capture nothing, and have no liberties.
    #[inline]
    pub fn is_suicide(&self, color: Color, vertex: Vertex) -> bool {
        // A neighbour gives a liberty if it is our chain with another liberty, or an enemy chain in
        // atari, which the move captures.
        let gives_liberty = |side: Vertex| {
            let in_atari = self.liberty_count(self.chain(side)) == 1;
            (self.cell(side) != Cell::Edge) & ((self.cell(side) == color.into()) != in_atari)
        };
        self.surroundings(vertex).empty() & Surroundings::SIDES == 0
            && !self
                .sides(vertex)
                .iter()
                .fold(false, |found, &side| found | gives_liberty(side))
    }

    #[inline]
    pub fn is_ko(&self, color: Color, vertex: Vertex) -> bool {
        self.ko == (vertex, color)
    }

    pub fn ko_point(&self) -> Vertex {
        self.ko.0
    }

    /// Whether a search should try this empty point. The move must be legal, and inside the region
    /// if one is given. It must not fill the player's own eye, unless that connects a chain
    /// that is in atari.
    #[inline]
    pub fn is_worth_trying(&self, color: Color, vertex: Vertex, region: Option<Region>) -> bool {
        let connects_chain_in_atari = || {
            self.chains_with_liberties(vertex, color, 1)
                .next()
                .is_some()
        };
        self.is_legal(color, vertex)
            && (!self.surroundings(vertex).is_eye(color) || connects_chain_in_atari())
            && region.is_none_or(|region| region.contains(self.point(vertex)))
    }

    /// Whether a stone may go on this empty point, under simple ko.
    #[inline]
    pub fn is_legal(&self, color: Color, vertex: Vertex) -> bool {
        !self.is_suicide(color, vertex) && !self.is_ko(color, vertex)
    }
}
