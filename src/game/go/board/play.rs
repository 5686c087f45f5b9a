//! Putting stones down and taking them off, with every chain's figures kept up to date.

use super::{Board, Cell, Chain, Node, zobrist};
use crate::board::Color;
use crate::game::go::{NONE, Surroundings, Vertex};
use crate::util::Bits;

impl Board {
    /// Plays on an empty point, or passes with [`NONE`], and gives the number of stones taken.
    /// A suicide, which records from other rule sets hold, takes its own chain off.
    #[inline]
    pub fn play(&mut self, color: Color, vertex: Vertex) -> u16 {
        self.ko.0 = NONE;
        if vertex == NONE {
            return 0;
        }
        let own = self.add_stone(color, vertex);
        let mut taken = 0;
        let mut last_taken = NONE;
        for side in self.sides(vertex) {
            let chain = self.chain(side);
            if (self.cell(side) == color.opponent().into()) & (self.liberty_count(chain) == 0) {
                taken += self.remove_chain(color.opponent(), chain);
                last_taken = side;
            }
        }
        if self.liberty_count(own) == 0 {
            self.remove_chain(color, own);
        } else if taken == 1 && self.chain_size(own) == 1 && self.liberty_count(own) == 1 {
            self.ko = (last_taken, color.opponent());
        }
        taken
    }

    /// Puts a stone down, joins it to its friends, and gives its chain.
    #[inline]
    pub(super) fn add_stone(&mut self, color: Color, vertex: Vertex) -> Chain {
        debug_assert_eq!(self.cell(vertex), Cell::Empty);
        let place = self.nodes[vertex].link;
        self.empty_count -= 1;
        let moved = self.empties[self.empty_count];
        self.empties[place] = moved;
        self.nodes[moved].link = place;

        self.nodes[vertex].cell = color.into();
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
        self.nodes[vertex].chain = chain;
        self.nodes[vertex].link = std::mem::replace(&mut self.nodes[chain].link, vertex);
        self.nodes[chain].stones += 1;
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

    #[inline]
    fn start_chain(&mut self, vertex: Vertex) -> Chain {
        self.nodes[vertex] = Node {
            link: vertex,
            stones: 0,
            liberties: 0,
            ..self.nodes[vertex]
        };
        self.liberty_sets[usize::from(vertex) * self.words..][..self.words].fill(0);
        vertex
    }

    fn merge(&mut self, a: Chain, b: Chain) -> Chain {
        let (large, small) = if self.chain_size(a) >= self.chain_size(b) {
            (a, b)
        } else {
            (b, a)
        };
        let mut stone = small;
        for _ in 0..self.chain_size(small) {
            self.nodes[stone].chain = large;
            stone = self.nodes[stone].link;
        }
        let after_large = self.nodes[large].link;
        self.nodes[large].link = std::mem::replace(&mut self.nodes[small].link, after_large);
        self.nodes[large].stones += self.chain_size(small);
        for word in 0..self.words {
            let theirs = self.liberty_sets[usize::from(small) * self.words + word];
            let ours = &mut self.liberty_sets[usize::from(large) * self.words + word];
            self.nodes[large].liberties += (theirs & !*ours).count_ones() as u16;
            *ours |= theirs;
        }
        large
    }

    /// Takes a chain of `color` off the board, and gives the number of its stones.
    pub fn remove_chain(&mut self, color: Color, chain: Chain) -> u16 {
        let count = self.chain_size(chain);
        self.stone_counts[color.index()] -= count;
        let mut stone = chain;
        for _ in 0..count {
            let next = self.nodes[stone].link;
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
        let node = &mut self.nodes[vertex];
        (node.cell, node.chain, node.link) = (Cell::Empty, NONE, self.empty_count);
        self.empties[self.empty_count] = vertex;
        self.empty_count += 1;
    }

    /// Tells the eight neighbours of a change here. `colors` has bit 0 for black, bit 8 for white.
    #[inline]
    pub(super) fn flip_surroundings(&mut self, vertex: Vertex, colors: u16) {
        for index in 0..8 {
            let neighbour = self.neighbour(vertex, index);
            // From over there, this vertex lies in the opposite direction.
            self.nodes[neighbour].surroundings.0 ^= colors << (index ^ 2);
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
        self.nodes[chain].liberties = self.liberty_count(chain).wrapping_add((added != 0).into());
    }

    #[inline]
    fn remove_liberty(&mut self, chain: Chain, vertex: Vertex) {
        let word = self.liberty_word(chain, vertex);
        let removed = 1 << (vertex % 64) & *word;
        *word ^= removed;
        self.nodes[chain].liberties = self
            .liberty_count(chain)
            .wrapping_sub((removed != 0).into());
    }
}
