//! Adding and removing stones, while the stones and liberties of every chain are kept up to date.

use super::{Board, Cell, Chain, VertexData, zobrist};
use crate::board::Color;
use crate::game::go::{NONE, Surroundings, Vertex};
use crate::util::Bits;

impl Board {
    /// Plays on an empty point, or passes with [`NONE`], and returns the number of stones captured.
    /// A suicide removes the player's own chain. Records played under other rules may contain one.
    #[inline]
    pub fn play(&mut self, color: Color, vertex: Vertex) -> u16 {
        self.ko.0 = NONE;
        if vertex == NONE {
            return 0;
        }
        let own = self.add_stone(color, vertex);
        let mut captured = 0;
        let mut last_captured = NONE;
        for side in self.sides(vertex) {
            let chain = self.chain(side);
            if (self.cell(side) == color.opponent().into()) & (self.liberty_count(chain) == 0) {
                captured += self.remove_chain(color.opponent(), chain);
                last_captured = side;
            }
        }
        if self.liberty_count(own) == 0 {
            self.remove_chain(color, own);
        } else if captured == 1 && self.chain_size(own) == 1 && self.liberty_count(own) == 1 {
            self.ko = (last_captured, color.opponent());
        }
        captured
    }

    /// Adds a stone, connects it to the chains of its colour beside it, and returns its chain.
    #[inline]
    pub(super) fn add_stone(&mut self, color: Color, vertex: Vertex) -> Chain {
        debug_assert_eq!(self.cell(vertex), Cell::Empty);
        // Remove the point from `empties`, by moving the last entry into its place.
        let place = self.vertices[vertex].link;
        self.empty_count -= 1;
        let moved = self.empties[self.empty_count];
        self.empties[place] = moved;
        self.vertices[moved].link = place;

        self.vertices[vertex].cell = color.into();
        self.stone_counts[color.index()] += 1;
        self.hash ^= zobrist(color, vertex);
        self.flip_surroundings(vertex, 1 << (8 * color.index()));
        for side in self.sides(vertex) {
            self.remove_liberty(self.chain(side), vertex);
        }

        let mut friends =
            Bits((self.surroundings(vertex).stones(color) & Surroundings::SIDES).into());
        let mut chain = match friends.next() {
            Some(index) => self.chain(self.neighbour(vertex, index)),
            None => self.start_chain(vertex),
        };
        self.vertices[vertex].chain = chain;
        self.vertices[vertex].link = std::mem::replace(&mut self.vertices[chain].link, vertex);
        self.vertices[chain].stones += 1;
        for side in self.sides(vertex) {
            self.add_liberty_if(self.cell(side) == Cell::Empty, chain, side);
        }
        for index in friends {
            let other = self.chain(self.neighbour(vertex, index));
            if other != chain {
                chain = self.merge(chain, other);
            }
        }
        chain
    }

    /// Makes this vertex the head of a new chain, which has no stones or liberties yet.
    #[inline]
    fn start_chain(&mut self, vertex: Vertex) -> Chain {
        self.vertices[vertex] = VertexData {
            link: vertex,
            stones: 0,
            liberties: 0,
            ..self.vertices[vertex]
        };
        self.liberty_sets[usize::from(vertex) * self.words..][..self.words].fill(0);
        vertex
    }

    /// Joins two chains. The larger one keeps its head, so that fewer stones have to be updated.
    fn merge(&mut self, a: Chain, b: Chain) -> Chain {
        let mut large = a;
        let mut small = b;
        if self.chain_size(large) < self.chain_size(small) {
            std::mem::swap(&mut large, &mut small);
        }
        let mut stone = small;
        for _ in 0..self.chain_size(small) {
            self.vertices[stone].chain = large;
            stone = self.vertices[stone].link;
        }
        // Swapping one link of each circular list joins the two lists into one.
        let after_large = self.vertices[large].link;
        self.vertices[large].link = std::mem::replace(&mut self.vertices[small].link, after_large);
        self.vertices[large].stones += self.chain_size(small);
        for word in 0..self.words {
            let theirs = self.liberty_sets[usize::from(small) * self.words + word];
            let ours = &mut self.liberty_sets[usize::from(large) * self.words + word];
            self.vertices[large].liberties += (theirs & !*ours).count_ones() as u16;
            *ours |= theirs;
        }
        large
    }

    /// Takes a chain of `color` off the board, and returns the number of its stones.
    pub fn remove_chain(&mut self, color: Color, chain: Chain) -> u16 {
        let count = self.chain_size(chain);
        self.stone_counts[color.index()] -= count;
        let mut stone = chain;
        for _ in 0..count {
            let next = self.vertices[stone].link;
            self.make_empty(stone);
            self.hash ^= zobrist(color, stone);
            self.flip_surroundings(stone, 1 << (8 * color.index()));
            for side in self.sides(stone) {
                self.add_liberty_if(true, self.chain(side), stone);
            }
            stone = next;
        }
        count
    }

    #[inline]
    pub(super) fn make_empty(&mut self, vertex: Vertex) {
        let data = &mut self.vertices[vertex];
        data.cell = Cell::Empty;
        data.chain = NONE;
        data.link = self.empty_count;
        self.empties[self.empty_count] = vertex;
        self.empty_count += 1;
    }

    /// Updates the 3×3 patterns of the eight neighbours after a stone was added or removed here.
    /// `colors` has bit 0 set for black, and bit 8 for white.
    #[inline]
    pub(super) fn flip_surroundings(&mut self, vertex: Vertex, colors: u16) {
        for index in 0..8 {
            let neighbour = self.neighbour(vertex, index);
            // Seen from the neighbour, this vertex lies in the opposite direction.
            self.vertices[neighbour].surroundings.0 ^= colors << (index ^ 2);
        }
    }

    #[inline]
    fn liberty_word(&mut self, chain: Chain, vertex: Vertex) -> &mut u64 {
        &mut self.liberty_sets[usize::from(chain) * self.words + usize::from(vertex / 64)]
    }

    #[inline]
    fn add_liberty_if(&mut self, condition: bool, chain: Chain, vertex: Vertex) {
        let word = self.liberty_word(chain, vertex);
        let added = u64::from(condition) << (vertex % 64) & !*word;
        *word |= added;
        self.vertices[chain].liberties =
            self.liberty_count(chain).wrapping_add((added != 0).into());
    }

    #[inline]
    fn remove_liberty(&mut self, chain: Chain, vertex: Vertex) {
        let word = self.liberty_word(chain, vertex);
        let removed = 1 << (vertex % 64) & *word;
        *word ^= removed;
        self.vertices[chain].liberties = self
            .liberty_count(chain)
            .wrapping_sub((removed != 0).into());
    }
}
