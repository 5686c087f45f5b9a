//! A calendar queue (Brown, 1988): buckets for priorities that are floats.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Frontier;
use super::bitmap::Bitmap;
use crate::board::Point;

const RING: usize = 1 << 14;

/// A circular array of narrow buckets, each an unsorted list. Most hold one entry or none, so there
/// is nothing to sort.
///
/// A heap takes over wherever that fails: it gets a bucket of several entries when their turn comes,
/// and any priority that is not within the ring. So the order is exact whatever the priorities are.
#[derive(Debug)]
pub(crate) struct Calendar {
    buckets_per_unit: f64,
    /// The first link of each bucket's list. Link 0 stands for none.
    firsts: Box<[u32; RING]>,
    /// Each entry, and the link after it in its list or in the list of spare links.
    links: Vec<(Entry, u32)>,
    spare: u32,
    /// A bit for each bucket that holds something.
    occupied: Bitmap<{ RING / 64 }>,
    /// The number of the last bucket whose turn has come. The ring holds those that follow it.
    current: u64,
    heap: BinaryHeap<Reverse<u128>>,
    countdown: u32,
}

/// The bits of the priority, a countdown that puts newer entries first, and the point.
type Entry = [u64; 2];

impl Calendar {
    /// For a frontier whose priorities are mostly within `span` of the lowest.
    pub fn spanning(span: f64) -> Self {
        Self {
            buckets_per_unit: (RING as f64 / span).min(f64::MAX),
            firsts: Box::new([0; RING]),
            links: Vec::new(),
            spare: 0,
            occupied: Bitmap::EMPTY,
            current: 0,
            heap: BinaryHeap::new(),
            countdown: 0,
        }
    }

    /// The number of a priority's bucket. Adding 2⁵² leaves a whole number in the lowest bits, which
    /// is quicker than a cast, and a higher priority never gets a lower number.
    #[inline(always)]
    fn bucket(&self, priority: f64) -> u64 {
        (priority * self.buckets_per_unit + (1_u64 << 52) as f64).to_bits()
    }

    /// The number of the first bucket of the ring that holds something.
    #[inline(always)]
    fn first_occupied(&self) -> Option<u64> {
        let from = self.current as usize % RING;
        let place = self.occupied.first_from(from)?;
        Some(self.current + (place.wrapping_sub(from) % RING) as u64)
    }

    /// Makes a link spare, and returns its entry and the link that came after it.
    #[inline(always)]
    fn unlink(&mut self, link: u32) -> (Entry, u32) {
        let (entry, next) = &mut self.links[link as usize];
        let spare = std::mem::replace(&mut self.spare, link);
        (*entry, std::mem::replace(next, spare))
    }

    #[inline(always)]
    fn add_to_heap(&mut self, [priority, rest]: Entry) {
        self.heap
            .push(Reverse(u128::from(priority) << 64 | u128::from(rest)));
    }
}

fn point_in(rest: u64) -> Point {
    Point::new(rest as u16, (rest >> 16) as u16)
}

impl Frontier for Calendar {
    type Priority = f64;

    fn restart(&mut self, first: f64) {
        self.occupied.drain(|bucket| self.firsts[bucket] = 0);
        self.links.clear();
        self.links.push((Entry::default(), 0));
        self.spare = 0;
        self.current = self.bucket(first);
        self.heap.clear();
        self.countdown = u32::MAX;
    }

    #[inline(always)]
    fn push(&mut self, priority: f64, point: Point) {
        self.countdown -= 1;
        let rest = u64::from(self.countdown) << 32 | u64::from(point.y) << 16 | u64::from(point.x);
        let entry = [priority.to_bits(), rest];
        let bucket = self.bucket(priority);
        if !(1..RING as u64).contains(&bucket.wrapping_sub(self.current)) {
            return self.add_to_heap(entry);
        }
        if self.spare == 0 {
            self.spare = self.links.len() as u32;
            self.links.push((entry, 0));
        }
        let place = bucket as usize % RING;
        let next = std::mem::replace(&mut self.firsts[place], self.spare);
        self.spare = std::mem::replace(&mut self.links[self.spare as usize], (entry, next)).1;
        self.occupied.set(place);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Point> {
        let in_heap = self.heap.peek().map_or(u64::MAX, |Reverse(top)| {
            self.bucket(f64::from_bits((top >> 64) as u64))
        });
        if in_heap > self.current {
            let in_ring = self.first_occupied().unwrap_or(u64::MAX);
            self.current = Some(in_ring.min(in_heap)).filter(|&bucket| bucket < u64::MAX)?;
            if in_ring <= in_heap {
                let place = in_ring as usize % RING;
                self.occupied.clear_if(place, true);
                let first = std::mem::take(&mut self.firsts[place]);
                let (mut entry, mut next) = self.unlink(first);
                if next == 0 && in_ring < in_heap {
                    return Some(point_in(entry[1]));
                }
                self.add_to_heap(entry);
                while next != 0 {
                    (entry, next) = self.unlink(next);
                    self.add_to_heap(entry);
                }
            }
        }
        self.heap.pop().map(|Reverse(top)| point_in(top as u64))
    }
}
