//! Random actions that make some sense in the present state.

use super::estimate::item_tiles;
use crate::grid::{Area, Dir, Tile};
use crate::level::{Dice, Terrain};
use crate::sim::{Action, Simulation, Status, UnitId};

/// Prisoners who are alike count as a crowd, and not as individuals, when there are more than this.
const MAX_INDIVIDUALS: usize = 8;

/// What the level offers to choose from.
pub struct ActionPicker {
    /// Prisoners who start with the same brain, and all wait or all walk.
    kinds: Vec<Vec<UnitId>>,
    floor: Vec<Tile>,
    /// Tiles where something happens, one list for each sort, so that many of one hide no other.
    landmarks: Vec<Vec<Tile>>,
    crate_spots: Vec<Tile>,
}

impl ActionPicker {
    pub fn new(start: &Simulation) -> Self {
        let level = start.level();
        let mut kinds: Vec<Vec<UnitId>> = Vec::new();
        for id in start.prisoner_ids() {
            let traits = |id: UnitId| {
                let prisoner = level.prisoners[id.index()];
                (prisoner.config, prisoner.waits)
            };
            match kinds.iter_mut().find(|kind| traits(kind[0]) == traits(id)) {
                Some(kind) => kind.push(id),
                None => kinds.push(vec![id]),
            }
        }

        let terrain = &level.terrain;
        let floor: Vec<_> = terrain.find(|cell| !cell.is_wall_for_good()).collect();
        let mut special: Vec<_> = floor.clone();
        special.retain(|&tile| !terrain[tile].is_ground());
        special.sort_by_key(|&tile| terrain[tile] as u8);
        let by_terrain = special.chunk_by(|&a, &b| terrain[a] == terrain[b]);
        let mut landmarks: Vec<_> = by_terrain.map(<[Tile]>::to_vec).collect();
        landmarks.extend(level.doors.iter().map(|door| door.plates.clone()));
        landmarks.extend(item_tiles(start).into_iter().map(|tile| vec![tile]));
        landmarks.retain(|tiles| !tiles.is_empty());
        Self {
            kinds,
            floor,
            landmarks,
            crate_spots: terrain.find(|cell| cell == Terrain::CrateSpot).collect(),
        }
    }

    /// The prisoners who are not part of a crowd.
    pub fn individuals(&self) -> impl Iterator<Item = UnitId> {
        let few = self.kinds.iter().filter(|ids| ids.len() <= MAX_INDIVIDUALS);
        few.flatten().copied()
    }

    /// Any action that the budgets allow. With `may_spend` off, only a free one.
    pub fn action(&self, sim: &Simulation, may_spend: bool, dice: &mut Dice) -> Option<Action> {
        let (level, spent, census) = (sim.level(), sim.spent(), sim.census());
        let has_left = |budget: Option<u32>, spent| budget.is_none_or(|budget| spent < budget);
        let weight = |weight, is_possible| if is_possible { weight } else { 0 };
        let weights = [
            weight(7, may_spend && has_left(level.orders, spent.orders)),
            weight(6, may_spend && has_left(level.crates, spent.crates)),
            weight(3, census.waiting > 0),
            weight(
                2,
                census.walking + census.stuck > 0 && has_left(level.holds, spent.holds),
            ),
        ];
        Some(match weighted(&weights, dice)? {
            0 => {
                let units = self.units(sim, dice, |_| true)?;
                order(units, self.target(dice)?, dice)
            }
            1 => Action::Crate {
                at: self.crate_tile(sim, dice)?,
            },
            2 => Action::Go {
                units: self.units(sim, dice, |status| status == Status::Waiting)?,
            },
            _ => Action::Hold {
                units: self.units(sim, dice, |status| status != Status::Waiting)?,
            },
        })
    }

    /// `action` with one thing about it changed.
    pub fn vary(&self, action: &Action, sim: &Simulation, dice: &mut Dice) -> Option<Action> {
        let mut varied = action.clone();
        match &mut varied {
            Action::Send { units, to } | Action::Via { units, to } => match dice.below(10) {
                0..4 => *to = nearby(*to, dice),
                4..7 => *to = self.target(dice)?,
                7..9 => self.vary_units(units, sim, dice)?,
                _ => return Some(order(units.clone(), *to, dice)),
            },
            Action::Go { units } | Action::Hold { units } => self.vary_units(units, sim, dice)?,
            Action::Crate { at } if self.crate_spots.is_empty() && dice.below(2) == 0 => {
                *at = nearby(*at, dice);
            }
            Action::Crate { at } => *at = self.crate_tile(sim, dice)?,
            Action::Build { .. }
            | Action::Erase { .. }
            | Action::Paint { .. }
            | Action::Goal { .. } => {}
        }
        Some(varied)
    }

    fn vary_units(&self, units: &mut Vec<UnitId>, sim: &Simulation, dice: &mut Dice) -> Option<()> {
        let others = self.units(sim, dice, |_| true)?;
        match dice.below(3) {
            0 => *units = others,
            1 => units.retain(|id| others.binary_search(id).is_err()),
            _ => units.extend(others),
        }
        units.sort_unstable();
        units.dedup();
        Some(())
    }

    /// Some of the prisoners on the map whose status is `wanted`, by number.
    fn units(
        &self,
        sim: &Simulation,
        dice: &mut Dice,
        wanted: impl Fn(Status) -> bool,
    ) -> Option<Vec<UnitId>> {
        let mut kinds = self.kinds.clone();
        for kind in &mut kinds {
            kind.retain(|&id| sim.unit(id).is_some_and(|unit| wanted(unit.status())));
        }
        kinds.retain(|kind| !kind.is_empty());
        let mut all = kinds.concat();
        all.sort_unstable();
        let kind = any(&kinds, dice)?;
        // Going by kind gives a few leaders beside a crowd their turn.
        let is_crowded = all.len() > MAX_INDIVIDUALS;
        let one = *any(if is_crowded { kind } else { &all }, dice)?;
        let is_stuck = |&id: &UnitId| sim.unit(id).is_some_and(|unit| unit.stuck.is_some());
        let is_in_crowd = is_crowded && kind.len() > MAX_INDIVIDUALS;
        match dice.below(20) {
            0..5 if is_crowded && all.iter().any(is_stuck) => all.retain(is_stuck),
            0..7 if is_in_crowd => return Some(kind.clone()),
            0..10 => return Some(vec![one]),
            10..12 => return Some(kind.clone()),
            12..17 => {}
            _ if is_crowded => {
                let tile_of = sim.tiles();
                let reach = 1 + dice.below(8) as u32;
                all.retain(|&id| tile_of(id).steps_to(tile_of(one)) <= reach);
            }
            _ => all.retain(|&id| id == one || dice.below(2) == 0),
        }
        Some(all)
    }

    fn target(&self, dice: &mut Dice) -> Option<Tile> {
        let choice = dice.below(10);
        if choice < 4
            && let Some(tiles) = any(&self.landmarks, dice)
        {
            // Some things, such as a locked door, are worked from beside them.
            let tile = *any(tiles, dice)?;
            let is_exact = dice.below(4) > 0;
            return Some(if is_exact {
                tile
            } else {
                tile.step(*any(&Dir::ALL, dice)?)
            });
        }
        any(&self.floor, dice).copied()
    }

    fn crate_tile(&self, sim: &Simulation, dice: &mut Dice) -> Option<Tile> {
        if !self.crate_spots.is_empty() {
            let mut free = self.crate_spots.clone();
            free.retain(|&spot| sim.terrain()[spot] == Terrain::CrateSpot);
            return any(&free, dice).copied();
        }
        // A crate does nothing until someone runs into it or looks past it.
        let id = UnitId(dice.below(sim.entries().len()) as u32);
        match sim.unit(id) {
            Some(view) if dice.below(4) > 0 => {
                let mut ahead = view.unit.tile;
                for _ in 0..=dice.below(3) {
                    ahead = ahead.step(view.unit.facing);
                }
                if dice.below(2) == 0 {
                    ahead = ahead.step(*any(&Dir::ALL, dice)?);
                }
                Some(ahead)
            }
            _ => any(&self.floor, dice).copied(),
        }
    }
}

fn order(units: Vec<UnitId>, to: Tile, dice: &mut Dice) -> Action {
    if dice.below(2) == 0 {
        Action::Send { units, to }
    } else {
        Action::Via { units, to }
    }
}

fn nearby(tile: Tile, dice: &mut Dice) -> Tile {
    let reach = 1 + dice.below(3) as i16;
    dice.tile_in(Area::of(tile).grown(reach))
}

pub fn any<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.below(items.len()))
}

/// An index of `weights`, as likely as its weight.
fn weighted(weights: &[usize], dice: &mut Dice) -> Option<usize> {
    let mut roll = dice.below(weights.iter().sum());
    for (index, &weight) in weights.iter().enumerate() {
        if roll < weight {
            return Some(index);
        }
        roll -= weight;
    }
    None
}
