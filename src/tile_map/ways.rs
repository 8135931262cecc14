//! The shortest way round walls.
//!
//! A search spreads out from the goal, one ring of tiles after another, and notes how many steps each tile is
//! away. From any tile, the way then leads to a neighbour with a smaller number. One search serves every enemy
//! that has the same goal.

use sketchcade::prelude::*;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::Arc;

const MOST_SEARCHES: usize = 8;

thread_local! {
    /// The latest searches. They only save time: an answer is the same without them.
    static SEARCHES: RefCell<VecDeque<Search>> = const { RefCell::new(VecDeque::new()) };
}

impl TileMap {
    /// The first step of a shortest way from one cell to another, round the tiles whose letters are in `solid`.
    /// It is `None` at the goal, and where there is no way.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// let mut place = cell(0, 2);
    /// while let Some(way) = level.next_step(place, cell(5, 2), "#") {
    ///     place = place.step(way);
    ///     canvas.image_on(&sprite(sprites::SLIME), level.box_of(place));
    /// }
    /// ```
    pub fn next_step(&self, from: Cell, to: Cell, solid: &str) -> Option<Direction> {
        SEARCHES.with_borrow_mut(|searches| {
            let known = searches.iter().position(|search| search.is_for(self, to, solid));
            let mut search = match known.and_then(|index| searches.remove(index)) {
                Some(search) => search,
                None => Search::begin(self, to, solid),
            };
            let step = search.next_step(from);
            searches.push_front(search);
            searches.truncate(MOST_SEARCHES);
            step
        })
    }

    /// Moves a box `speed` pixels along a shortest way to `target`. Where there is no way, it stays still. The
    /// box must be no larger than a tile.
    ///
    /// ```no_run
    /// # use sketchcade::prelude::*; let canvas = &mut Canvas::new(300, 200);
    /// let level = TileMap::new("......\n....o.\n..##..\n######", 50.0, "#o");
    /// canvas.tiles(&level, '#');
    /// let mut bat = Hitbox::new(vec2(25.0, 125.0), vec2(32.0, 32.0));
    /// for _ in 0..canvas.tick() % 120 {
    ///     level.chase(&mut bat, vec2(275.0, 125.0), 4.0, "#");
    /// }
    /// canvas.image_on(&sprite(sprites::BAT), bat);
    /// ```
    pub fn chase(&self, hitbox: &mut Hitbox, target: Vec2, speed: f32, solid: &str) {
        let from = self.cell_at(hitbox.position);
        let to = self.cell_at(target);
        if from == to {
            self.walk(hitbox, limit(target - hitbox.position, speed), solid);
        } else if let Some(direction) = self.next_step(from, to, solid) {
            self.walk(hitbox, direction.vector() * speed, solid);
        }
    }
}

struct Search {
    map: TileMap,
    goal: Cell,
    solid: String,
    /// For each tile, row by row: 1 at the goal, 2 next to it, and so on. It is 0 until the search gets there.
    rings: Vec<u32>,
    /// The tiles from which the search has yet to spread, nearest first.
    edge: VecDeque<Cell>,
}

impl Search {
    fn begin(map: &TileMap, goal: Cell, solid: &str) -> Search {
        let rings = vec![0; map.columns() as usize * map.rows() as usize];
        let mut search = Search { map: map.clone(), goal, solid: solid.into(), rings, edge: VecDeque::new() };
        search.reach(goal, 1);
        search
    }

    fn is_for(&self, map: &TileMap, goal: Cell, solid: &str) -> bool {
        // A map that is changed stops sharing its tiles with the copy here.
        Arc::ptr_eq(&self.map.tiles, &map.tiles) && self.goal == goal && self.solid == solid
    }

    fn next_step(&mut self, from: Cell) -> Option<Direction> {
        self.index_of(from)?;
        while self.ring_of(from) == 0 {
            let cell = self.edge.pop_front()?;
            for direction in Direction::ALL {
                self.reach(cell.step(direction), self.ring_of(cell) + 1);
            }
        }
        // Of two equal ways, it takes the one along which the goal is farther, which looks the straightest.
        let mut directions = Direction::ALL;
        if (self.goal.row - from.row).abs() > (self.goal.column - from.column).abs() {
            directions.reverse();
        }
        let nearer = self.ring_of(from) - 1;
        directions.into_iter().find(|&direction| nearer > 0 && self.ring_of(from.step(direction)) == nearer)
    }

    fn reach(&mut self, cell: Cell, ring: u32) {
        let Some(index) = self.index_of(cell) else { return };
        if self.rings[index] == 0 && !self.solid.contains(self.map.get(cell)) {
            self.rings[index] = ring;
            self.edge.push_back(cell);
        }
    }

    fn ring_of(&self, cell: Cell) -> u32 {
        self.index_of(cell).map_or(0, |index| self.rings[index])
    }

    fn index_of(&self, cell: Cell) -> Option<usize> {
        self.map
            .contains(cell)
            .then(|| cell.row as usize * self.map.columns() as usize + cell.column as usize)
    }
}
