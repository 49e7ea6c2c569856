//! The sprites that stand on the map: units, what they carry, and the signs over their heads.

use super::marks::Spot;
use super::suits::{Suit, Suits};
use crate::brain::Mind;
use crate::draw::atlas::{Frame, Gait, Pose, Prop};
use crate::grid::{Area, Dir, Tile};
use crate::level::Terrain;
use crate::sim::{Alert, Cutters, Departure, Item, Key, Simulation, UnitId, UnitView};

/// With more units than this in view, signs over their heads would hide them.
const MAX_SIGNED: usize = 150;

/// One sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteSpec {
    spot: Spot,
    role: Role,
    /// Its side, in tiles.
    size: f32,
    opacity: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Prop(Prop),
    Stars,
    Figure {
        suit: Suit,
        facing: Dir,
        stepped: bool,
        bump: Option<Dir>,
    },
}

/// How to draw an [`SpriteSpec`] at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Look {
    pub frame: Frame,
    pub mirrored: bool,
    pub centre: [f32; 2],
    pub size: f32,
    pub opacity: f32,
}

impl SpriteSpec {
    fn new(spot: impl Into<Spot>, role: Role) -> Self {
        Self {
            spot: spot.into(),
            role,
            size: 1.0,
            opacity: [1.0; 2],
        }
    }

    /// Whether it is a unit that has just run into something.
    pub fn has_crashed(&self) -> bool {
        matches!(self.role, Role::Figure { bump: Some(_), .. })
    }

    /// How it looks when the share `phase` of the tick has gone by.
    pub fn look(&self, phase: f32) -> Look {
        let mut spot = self.spot;
        let (frame, mirrored) = match self.role {
            Role::Prop(prop) => (Frame::Prop(prop), false),
            Role::Stars => (
                Frame::Prop(if phase < 0.5 {
                    Prop::StarsA
                } else {
                    Prop::StarsB
                }),
                false,
            ),
            Role::Figure {
                suit,
                facing,
                stepped,
                bump,
            } => {
                if let Some(dir) = bump {
                    // A lunge at the obstacle, over by the middle of the tick.
                    spot = spot.towards(dir, 1.2 * (0.25 - (phase - 0.25).abs()).max(0.0));
                }
                let gait = match phase {
                    _ if !stepped || phase >= 1.0 => Gait::Still,
                    ..0.5 => Gait::LeftFoot,
                    _ => Gait::RightFoot,
                };
                let (pose, mirrored) = Pose::of(facing);
                (Frame::Figure { suit, pose, gait }, mirrored)
            }
        };
        let opacity = self.opacity[0] + (self.opacity[1] - self.opacity[0]) * phase;
        Look {
            frame,
            mirrored,
            centre: spot.at(phase),
            size: self.size,
            opacity,
        }
    }
}

/// The units standing in `area`, in reading order.
pub fn units_in(sim: &Simulation, area: Area) -> Vec<UnitView<'_>> {
    area.tiles()
        .filter_map(|tile| sim.unit(sim.occupant(tile)?))
        .collect()
}

/// The sprites for `units` and for the things in `area`, from the bottom up.
pub fn sprites_of(sim: &Simulation, units: &[UnitView], area: Area) -> Vec<SpriteSpec> {
    let (level, terrain) = (sim.level(), sim.terrain());
    let few = units.len() <= MAX_SIGNED;
    let mut props: Vec<(Tile, Prop)> = Vec::new();
    for door in &level.doors {
        props.extend(door.plates.iter().map(|&plate| (plate, Prop::Plate)));
        props.extend(
            (door.key.is_some() && terrain[door.at] == Terrain::ShutDoor)
                .then_some((door.at, Prop::Keyhole)),
        );
    }
    if sim.census().present() as usize <= MAX_SIGNED {
        sim.for_each_unit(|view| {
            props.extend(
                view.prisoner
                    .and_then(|prisoner| prisoner.goal)
                    .map(|goal| (goal, Prop::Flag)),
            )
        });
    }
    let mut signs = Vec::new();
    let keys = sim
        .all::<(&Key, &Item)>()
        .into_iter()
        .map(|(_, &item)| (Prop::Key, item));
    let cutters = sim
        .all::<(&Cutters, &Item)>()
        .into_iter()
        .map(|(_, &item)| (Prop::Cutters, item));
    for (prop, item) in keys.chain(cutters) {
        match item {
            Item::Lying(tile) => props.push((tile, prop)),
            Item::Carried(id) => signs.extend(sim.unit(id).map(|view| SpriteSpec {
                size: 0.7,
                ..SpriteSpec::new(Spot::on(view.unit).shifted(0.4, 0.1), Role::Prop(prop))
            })),
            Item::Used => {}
        }
    }
    let mut actors: Vec<_> = props
        .into_iter()
        .filter(|&(tile, _)| area.contains(tile))
        .map(|(tile, prop)| SpriteSpec::new(tile, Role::Prop(prop)))
        .collect();
    let suits = Suits::of(level);
    for view in units {
        let (unit, spot) = (view.unit, Spot::on(view.unit));
        let crashes = matches!(view.mind, Mind::Crasher(_));
        let bump = sim
            .recorder()
            .and_then(|recorder| recorder.reason(unit.id).crash())
            .filter(|_| crashes);
        let suit = suits.worn_by(unit.id);
        let figure = SpriteSpec::new(
            spot,
            Role::Figure {
                suit,
                facing: unit.facing,
                stepped: unit.stepped.is_some(),
                bump,
            },
        );
        let shown = |tile| {
            if terrain.get(tile) == Some(Terrain::Hiding) && view.prisoner.is_some() {
                0.5
            } else {
                1.0
            }
        };
        actors.push(SpriteSpec {
            opacity: [unit.came_from(), unit.tile].map(shown),
            ..figure
        });
        let sign = match view.guard.map(|guard| guard.alert) {
            Some(Alert::Noticing { .. }) => Some((Role::Prop(Prop::Query), -0.85)),
            Some(Alert::Chasing { .. }) => Some((Role::Prop(Prop::Alarm), -0.85)),
            None if few && !unit.walking && sim.occupant(unit.tile.step(Dir::N)).is_none() => {
                Some((Role::Prop(Prop::Waiting), -0.8))
            }
            None if few && bump.is_some() => Some((Role::Stars, -0.2)),
            _ => None,
        };
        signs.extend(sign.map(|(role, height)| SpriteSpec::new(spot.shifted(0.0, height), role)));
    }
    actors.extend(
        sim.departures()
            .iter()
            .filter_map(|&(id, departure)| leaver(sim, id, departure, area)),
    );
    actors.append(&mut signs);
    actors
}

/// A prisoner who left on this tick takes its last step and fades away.
fn leaver(sim: &Simulation, id: UnitId, departure: Departure, area: Area) -> Option<SpriteSpec> {
    let tile = Some(sim.tiles()(id)).filter(|&tile| area.contains(tile))?;
    let from = sim
        .recorder()?
        .trail(id, tile, sim.census().tick)
        .next()?
        .from;
    let suit = Suits::of(sim.level()).worn_by(id);
    let role = Role::Figure {
        suit,
        facing: from.heading(tile).unwrap_or(Dir::S),
        stepped: from != tile,
        bump: None,
    };
    let last = if departure == Departure::Caught {
        0.5
    } else {
        0.0
    };
    Some(SpriteSpec {
        opacity: [1.5, last],
        ..SpriteSpec::new(Spot::gliding(from, tile), role)
    })
}
