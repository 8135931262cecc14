//! How the robot plays a paddle game. It looks ahead to see where the ball will come down.

use super::player::{At, Robot};
use super::sight::{Drawn, Sight};
use super::{Judged, remembered};
use sketchcade_engine::prelude::{Key, Vec2};

/// The ball is followed for this many ticks at a time, and up to this many times on its way down.
const STRETCH: u32 = 50;
const MOST_STRETCHES: usize = 24;

#[derive(Default)]
pub struct Known {
    paddle: Option<Judged<Paddle>>,
    /// The legs so far of one long game, in which the robot tries to return every ball.
    rally: Vec<Leg>,
}

#[derive(Clone)]
pub struct Paddle {
    /// For left and for right.
    pub keys: [Key; 2],
    /// In pixels a tick.
    pub speed: f32,
    pub drawn: Drawn,
    canvas: Vec2,
}

/// A part of a play in which the keys do not change.
#[derive(Clone)]
pub struct Leg {
    pub from: At,
    pub keys: Vec<Key>,
    pub to: At,
    /// The ball in each tick after `from`.
    pub path: Vec<Vec2>,
}

impl Leg {
    pub fn play(robot: &mut Robot, from: &At, keys: &[Key], ticks: u32) -> Judged<Leg> {
        let (to, path) = robot.follow(from, keys, ticks, "ball")?;
        Ok(Leg { from: from.clone(), keys: keys.into(), to, path })
    }
}

/// Has the ball been put somewhere else between these two ticks?
pub fn is_jump(pair: &[Vec2]) -> bool {
    pair[0].distance(pair[1]) > 50.0
}

/// The shape that is most likely the paddle: wide, not a brick, low on the canvas, and near the watched `paddle`.
pub fn drawn_paddle<'a>(sight: &'a Sight, at: &At) -> Option<&'a Drawn> {
    let bricks = at.places("bricks").unwrap_or_default();
    let wide = sight
        .things()
        .filter(|drawn| drawn.is_wide() && !bricks.iter().any(|brick| drawn.covers(*brick, 0.0)));
    let x = at.number("paddle").ok();
    wide.min_by_key(|drawn| {
        x.map_or(0.0, |x| (drawn.centre.x - x).abs() + drawn.size.x / 4.0 - drawn.centre.y) as i32
    })
}

impl Known {
    pub fn paddle(&mut self, robot: &mut Robot) -> Judged<Paddle> {
        remembered(&mut self.paddle, || {
            let first = robot.first()?;
            let mut key_for = |sign: f32, way: &str| {
                let key = robot.best_key(&first, 4, |at| Ok(sign * at.number("paddle")?))?;
                key.ok_or_else(|| first.fault(format!("a key should move `paddle` to the {way}")))
            };
            let keys = [key_for(-1.0, "left")?, key_for(1.0, "right")?];
            let speed =
                (robot.hold(&first, &keys[1..], 4)?.number("paddle")? - first.number("paddle")?) / 4.0;
            let sight = robot.look(&first)?;
            let drawn =
                drawn_paddle(&sight, &first).ok_or_else(|| first.fault("`view` should draw the paddle"))?;
            Ok(Paddle { keys, speed, drawn: drawn.clone(), canvas: sight.size })
        })
    }

    /// The rally, played on until `is_enough` or until it has `most` legs.
    pub fn rally(
        &mut self,
        robot: &mut Robot,
        most: usize,
        is_enough: impl Fn(&At) -> bool,
    ) -> Judged<&[Leg]> {
        let paddle = self.paddle(robot).ok();
        loop {
            let at = self.rally.last().map_or_else(|| robot.first(), |leg| Ok(leg.to.clone()))?;
            if at.is_over() || is_enough(&at) || self.rally.len() >= most {
                return Ok(&self.rally[..self.rally.len().min(most)]);
            }
            // The golden ratio spreads the hits evenly over the paddle, and the first is in its middle.
            let share = (0.5 + self.rally.len() as f32 * 0.618).fract() * 0.9 - 0.45;
            match &paddle {
                Some(paddle) => self.rally.extend(paddle.meet(robot, &at, Some(share))?),
                None => self.rally.push(Leg::play(robot, &at, &[], 150)?),
            }
        }
    }
}

impl Paddle {
    /// Plays until just after the ball has come down to the paddle. It hits the paddle at `share` of its width
    /// from the middle. With `None`, the paddle keeps out of the way.
    pub fn meet(&self, robot: &mut Robot, from: &At, share: Option<f32>) -> Judged<Vec<Leg>> {
        let Some((ticks, x)) = self.foresee(robot, from)? else {
            return Ok(vec![Leg::play(robot, from, &[], STRETCH * 4)?]);
        };
        let now = from.number("paddle")?;
        let far_side = if x > self.canvas.x / 2.0 { 0.0 } else { self.canvas.x };
        let goal = share.map_or(far_side, |share| x - share * self.drawn.size.x);
        let moving = (((goal - now).abs() / self.speed).round() as u32).min(ticks);
        let first = Leg::play(robot, from, &[self.keys[usize::from(goal > now)]], moving)?;
        let second = Leg::play(robot, &first.to, &[], ticks - moving + 12)?;
        Ok(vec![first, second])
    }

    /// In how many ticks the ball next comes down to the paddle's height, and at which x.
    fn foresee(&self, robot: &mut Robot, from: &At) -> Judged<Option<(u32, f32)>> {
        let top = self.drawn.centre.y - self.drawn.size.y / 2.0;
        let (mut at, mut path) = (from.clone(), vec![from.place("ball")?]);
        for _ in 0..MOST_STRETCHES {
            let leg = Leg::play(robot, &at, &[], STRETCH)?;
            let seen = path.len() - 1;
            path.extend(leg.path);
            // A large ball bounces before its centre reaches the paddle, so the last part of its path is extrapolated.
            let is_arriving =
                |pair: &[Vec2]| pair[0].y < top - 40.0 && pair[1].y >= top - 40.0 && !is_jump(pair);
            if let Some(tick) = path[seen..].windows(2).position(is_arriving).map(|tick| tick + seen) {
                let step = path[tick + 1] - path[tick];
                let more = (top - 10.0 - path[tick].y) / step.y;
                return Ok(Some((tick as u32 + more.min(200.0).ceil() as u32, path[tick].x + step.x * more)));
            }
            at = leg.to;
        }
        Ok(None)
    }
}
