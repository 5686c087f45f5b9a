//! Adds goals to visit, or keys and doors, to a generated maze. Every exercise can be solved.

use std::collections::HashSet;

use crate::board::{Grid, Point};
use crate::maze::Maze;
use crate::util::random::{self, Rng};

impl Maze {
    /// Replaces the goal by this many, all of which must be visited. Returns `None` if the maze has
    /// too little room.
    pub(crate) fn with_goals(mut self, count: usize, rng: &mut Rng) -> Option<Self> {
        let mut free = self.reachable(&HashSet::new());
        let goals = (0..count).map(|_| take_any(&mut free, rng));
        self.goals = goals.collect::<Option<_>>()?;
        self.goals.sort();
        self.set_visits_all(true);
        Some(self)
    }

    /// Replaces the goal by this many keys, up to 26. Each key lies where it can be reached before
    /// its door. Returns `None` if the maze has too little room.
    pub(crate) fn with_keys(mut self, count: usize, rng: &mut Rng) -> Option<Self> {
        let is_corridor = |point: &Point| {
            let [up, right, down, left] = point.beside().map(|next| self.is_open(next));
            up == down && left == right && up != left
        };
        let mut corridors = self.reachable(&HashSet::new());
        corridors.retain(is_corridor);
        let doors = (0..count).map_while(|_| take_any(&mut corridors, rng));
        let mut locked: HashSet<Point> = doors.collect();
        for key in ('a'..='z').take(count) {
            // A door may leave no room for its own key, and is then left out.
            let (mut free, door) = loop {
                let mut reached = self.reachable(&locked);
                let beside = reached
                    .iter()
                    .chain([&self.start])
                    .flat_map(|point| point.beside());
                let mut next_doors: Vec<Point> =
                    beside.filter(|point| locked.contains(point)).collect();
                let door = take_any(&mut next_doors, rng);
                reached.retain(|point| !self.task.letters.contains_key(point));
                locked.retain(|&point| Some(point) != door);
                if !reached.is_empty() || door.is_none() {
                    break (reached, door);
                }
            };
            self.task.letters.insert(take_any(&mut free, rng)?, key);
            self.task
                .letters
                .extend(door.map(|door| (door, key.to_ascii_uppercase())));
        }
        self.goals = self.task.keys().collect();
        self.set_visits_all(true);
        Some(self)
    }

    /// The points other than the start that can be reached without passing a locked one.
    fn reachable(&self, locked: &HashSet<Point>) -> Vec<Point> {
        let mut is_reached = Grid::filled(self.size(), false);
        is_reached[self.start] = true;
        let mut reached = vec![self.start];
        let mut expanded = 0;
        while let Some(&point) = reached.get(expanded) {
            expanded += 1;
            for next in point.beside() {
                if self.is_open(next)
                    && !locked.contains(&next)
                    && !std::mem::replace(&mut is_reached[next], true)
                {
                    reached.push(next);
                }
            }
        }
        reached.swap_remove(0);
        reached
    }
}

fn take_any(points: &mut Vec<Point>, rng: &mut Rng) -> Option<Point> {
    (!points.is_empty()).then(|| points.swap_remove(random::below(rng, points.len())))
}
