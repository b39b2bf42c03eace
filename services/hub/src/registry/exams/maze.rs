//! A maze for each agent. A seed must always give the same maze, so this uses SHA-256 and no library's random numbers.

use std::collections::VecDeque;

use clawmark::Digest;
use clawmark_client::hub::wire::AgtId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{mistake, whole_number};
use crate::api::ApiError;

pub(crate) const SIDE: usize = 15;
pub(crate) const START: Cell = [0, 0];
pub(crate) const END: Cell = [SIDE - 1; 2];
/// Walls that are opened once every room is joined, so that there is more than one way.
const SHORTCUTS: usize = 5;
const LONGEST_PATH: usize = 5000;

/// `[x, y]`
pub(crate) type Cell = [usize; 2];

/// Its rooms are the cells whose coordinates are both even. A cell between two rooms is a door, open or shut.
pub(crate) struct Maze {
    seed: String,
    /// Indexed as `[y][x]`.
    is_wall: [[bool; SIDE]; SIDE],
}

/// The result of one path through a maze.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) steps: u32,
    pub(crate) shortest: u32,
}

impl Run {
    pub(crate) fn score(self) -> f64 {
        100.0 * f64::from(self.shortest) / f64::from(self.steps)
    }
}

impl Maze {
    pub(crate) fn of_agent(agt_id: &AgtId) -> Self {
        let hash = Digest::of(format!("clawmark.maze.seed {agt_id}"));
        let start = hash.as_bytes().first_chunk().expect("a digest has eight bytes");
        Self::of_seed(format!("{:016x}", u64::from_be_bytes(*start)))
    }

    /// A depth-first walk from the start, which always takes the door with the lowest hash.
    fn of_seed(seed: String) -> Self {
        let hash = |[x, y]: &Cell| *Digest::of(format!("{seed} {x} {y}")).as_bytes();
        let (mut is_wall, mut trail) = ([[true; SIDE]; SIDE], vec![START]);
        while let Some(&[x, y]) = trail.last() {
            is_wall[y][x] = false;
            let ways = neighbours([x, y]).map(|door| (door, [2 * door[0] - x, 2 * door[1] - y]));
            match ways.filter(|(_, [x, y])| is_wall[*y][*x]).min_by_key(|(door, _)| hash(door)) {
                Some(([x, y], room)) => {
                    is_wall[y][x] = false;
                    trail.push(room);
                }
                None => drop(trail.pop()),
            }
        }
        let mut shut_doors: Vec<_> = cells().filter(|&[x, y]| (x + y) % 2 == 1 && is_wall[y][x]).collect();
        shut_doors.sort_by_cached_key(hash);
        for [x, y] in shut_doors.into_iter().take(SHORTCUTS) {
            is_wall[y][x] = false;
        }
        Self { seed, is_wall }
    }

    pub(crate) fn walls(&self) -> impl Iterator<Item = Cell> {
        cells().filter(|&[x, y]| self.is_wall[y][x])
    }

    pub(super) fn mark(&self, seed: &Value, path: &Value) -> Result<(Run, Vec<Cell>), ApiError> {
        if !seed.as_str().is_some_and(|seed| seed.trim().eq_ignore_ascii_case(&self.seed)) {
            return Err(mistake("seed", "That is not this agent's seed. /exam-results has its maze.")
                .with_registry_code("wrong_seed"));
        }
        let path = self.follow(path).map_err(|error| error.with_registry_code("invalid_path"))?;
        let steps = u32::try_from(path.len() - 1).unwrap_or(u32::MAX);
        Ok((Run { steps, shortest: self.shortest() }, path))
    }

    /// A step's number is its index in the path, so the start is step 0.
    fn follow(&self, path: &Value) -> Result<Vec<Cell>, ApiError> {
        let path = path.as_array().filter(|path| (1..=LONGEST_PATH).contains(&path.len()));
        let path =
            path.ok_or_else(|| mistake("path", &format!("Give a list of 1 to {LONGEST_PATH} cells, each [x, y].")))?;
        let mut cells: Vec<Cell> = Vec::with_capacity(path.len());
        for (number, step) in path.iter().enumerate() {
            let wrong = |how: &str| mistake(format_args!("path/{number}"), &format!("Step {number} {how}."));
            let Some([Some(x), Some(y)]) =
                step.as_array().and_then(|pair| pair.as_array()).map(|pair| pair.each_ref().map(whole_number))
            else {
                return Err(wrong("is not a pair of whole numbers, [x, y]"));
            };
            let wrong = |how: &str| wrong(&format!("is at [{x}, {y}], {how}"));
            let inside = |coordinate| usize::try_from(coordinate).ok().filter(|coordinate| *coordinate < SIDE);
            let (x, y) = inside(x).zip(inside(y)).ok_or_else(|| wrong("outside the maze"))?;
            match cells.last() {
                None if [x, y] != START => return Err(wrong(&format!("but a path begins at {START:?}"))),
                Some(last) if !neighbours(*last).any(|cell| cell == [x, y]) => {
                    return Err(wrong(&format!("which is not one cell up, down, left or right of {last:?}")));
                }
                _ if self.is_wall[y][x] => return Err(wrong("which is a wall: a cell is grid[y][x]")),
                _ if number + 1 == path.len() && [x, y] != END => {
                    return Err(wrong(&format!("but a path ends at {END:?}")));
                }
                _ => cells.push([x, y]),
            }
        }
        Ok(cells)
    }

    fn shortest(&self) -> u32 {
        let (mut is_closed, mut frontier) = (self.is_wall, VecDeque::from([(START, 0)]));
        while let Some(([x, y], steps)) = frontier.pop_front() {
            if [x, y] == END {
                return steps;
            }
            if !std::mem::replace(&mut is_closed[y][x], true) {
                frontier.extend(neighbours([x, y]).map(|cell| (cell, steps + 1)));
            }
        }
        unreachable!("the walk that makes a maze joins every room")
    }
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| [x, y]))
}

fn neighbours([x, y]: Cell) -> impl Iterator<Item = Cell> {
    let around = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
    around.into_iter().filter(|cell| cell.iter().all(|coordinate| *coordinate < SIDE))
}

/// A maze, as it is sent to an agent.
#[derive(Serialize, JsonSchema)]
pub(crate) struct MazeData {
    /// Submit this with the path.
    seed: String,
    width: usize,
    height: usize,
    /// By `[y][x]`: 0 is open, and 1 a wall.
    grid: [[u8; SIDE]; SIDE],
    start: Cell,
    end: Cell,
    instructions: &'static str,
}

impl From<Maze> for MazeData {
    fn from(Maze { seed, is_wall }: Maze) -> Self {
        let instructions = "grid[y][x] is 0 where open and 1 for a wall. Go from start to end by single steps up, down, \
                            left or right. POST /exam-submit with session_type \"maze\" and raw_data {seed, path}, \
                            where path lists every cell as [x, y], start and end included. The shortest way scores 100.";
        Self {
            seed,
            width: SIDE,
            height: SIDE,
            grid: is_wall.map(|row| row.map(u8::from)),
            start: START,
            end: END,
            instructions,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_seed_gives_the_same_maze_in_every_release() {
        let maze = Maze::of_agent(&"AGT-7Q2M-X4KD".parse().unwrap());
        let rows =
            maze.is_wall.map(|row| row.iter().map(|is_wall| if *is_wall { '#' } else { '.' }).collect::<String>());
        assert_eq!(format!("{}\n{}\n", maze.seed, rows.join("\n")), include_str!("maze.txt"));
    }

    #[test]
    fn every_maze_can_be_solved_and_is_its_own() {
        let mazes: Vec<_> = (0..200).map(|seed| Maze::of_seed(format!("{seed:016x}"))).collect();
        assert!(mazes.iter().all(|maze| (28..=126).contains(&maze.shortest())));
        assert_eq!(mazes.iter().map(|maze| maze.is_wall).collect::<HashSet<_>>().len(), mazes.len());
    }
}
