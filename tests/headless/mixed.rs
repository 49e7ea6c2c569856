//! Small random levels that mix every feature, played with random orders. A new mechanic joins [`any_level`].

use std::collections::HashSet;

use braincell::brain::{Brain, ForecastEnd};
use braincell::grid::{Corners, Hand, Tile};
use braincell::level::{Dice, Door, Draft, Guard, Level, Light, Pace, Prisoner, Terrain};
use braincell::sim::{
    Action, Departure, Ending, Incident, Order, Recording, Simulation, Status, Timeline, UnitId,
};
use proptest::prelude::*;
use strum::VariantArray;

use crate::support::*;

/// The latest tick on which a random order is given.
const LAST_ORDER: usize = 40;

pub fn any_level() -> impl Strategy<Value = (Draft, Vec<Order>)> {
    (4..11usize, 2..8usize, any::<u64>()).prop_filter_map(
        "the level must build",
        |(width, height, seed)| {
            let mut dice = Dice::new(seed);
            let letters: Vec<_> = "....................########==HC|E".chars().collect();
            let mut row = |_| {
                (0..width)
                    .map(|_| letters[dice.below(letters.len())])
                    .collect()
            };
            let mut level = Draft {
                map: (0..height).map(&mut row).collect(),
                seed,
                sandbox: true,
                ..Draft::default()
            };
            let mut free: Vec<_> = floor(&level)
                .into_iter()
                .filter(|&tile| level.terrain(tile) == Some(Terrain::Floor))
                .collect();
            let mut take = |dice: &mut Dice| {
                (free.len() > 2).then(|| free.swap_remove(dice.below(free.len())))
            };
            let doors: Vec<_> = (0..dice.below(3)).filter_map(|_| take(&mut dice)).collect();
            let mut open = floor(&level);
            open.retain(|tile| !doors.contains(tile));
            let anywhere = |dice: &mut Dice| open.get(dice.below(open.len())).copied();
            let brain = |dice: &mut Dice| Some(Brain::VARIANTS[dice.below(Brain::VARIANTS.len())]);
            let pace = |dice: &mut Dice| Pace::new(1 + dice.below(6) as u8);
            level.corners = Corners::VARIANTS[dice.below(2)];
            for at in doors.iter().copied() {
                let plates = (0..dice.below(3))
                    .filter_map(|_| anywhere(&mut dice))
                    .collect();
                let key = if dice.below(3) == 0 {
                    anywhere(&mut dice)
                } else {
                    None
                };
                level.doors.push(Door { at, key, plates });
            }
            for _ in 0..1 + dice.below(5) {
                level.prisoners.push(Prisoner {
                    at: take(&mut dice)?,
                    goal: if dice.below(2) == 0 {
                        anywhere(&mut dice)
                    } else {
                        None
                    },
                    brain: brain(&mut dice),
                    hand: Hand::VARIANTS.get(dice.below(4)).copied(),
                    waits: dice.below(3) == 0,
                    ..Prisoner::default()
                });
            }
            for _ in 0..dice.below(3) {
                level.guards.push(Guard {
                    at: take(&mut dice)?,
                    beat: (0..dice.below(3))
                        .filter_map(|_| anywhere(&mut dice))
                        .collect(),
                    brain: brain(&mut dice),
                    pace: pace(&mut dice),
                    chase_pace: pace(&mut dice),
                    sight: Some(dice.below(4) as u32),
                    ..Guard::default()
                });
            }
            if dice.below(4) == 0 {
                let path = vec![anywhere(&mut dice)?, anywhere(&mut dice)?];
                level.lights.push(Light {
                    path,
                    radius: Some(0),
                    pace: pace(&mut dice),
                });
            }
            let mut orders = Vec::new();
            for _ in 0..dice.below(6) {
                let to = anywhere(&mut dice)?;
                let units = (0..=dice.below(3))
                    .map(|_| UnitId(dice.below(5) as u32))
                    .collect();
                let action = match dice.below(7) {
                    0 => Action::Send { units, to },
                    1 => Action::Via { units, to },
                    2 => Action::Hold { units },
                    3 => Action::Crate { at: to },
                    4 => {
                        let tiles = vec![dice.tile_in(level.size().area())];
                        match dice.below(2) {
                            0 => Action::Build { tiles },
                            _ => Action::Erase { tiles, ground: '.' },
                        }
                    }
                    _ => Action::Go { units },
                };
                orders.push(Order {
                    tick: dice.below(LAST_ORDER) as u32,
                    action,
                });
            }
            Level::build(&level).is_ok().then_some((level, orders))
        },
    )
}

fn play(level: &Draft, orders: &[Order]) -> Simulation {
    let mut sim = start(level);
    sim.set_orders(orders.iter().cloned());
    sim
}

/// The same level beside a sealed cell, in which a guard may walk on and off the plate of a sealed door.
fn with_sealed_door(level: &Draft, moves: bool) -> Draft {
    let mut level = level.clone();
    let y = level.map.len() as i16 + 2;
    for row in ["####", "####", "..##", "####", "#.##", "####"] {
        level
            .map
            .push(format!("{row:#<width$}", width = level.map[0].len()));
    }
    level.doors.push(Door {
        at: Tile::new(1, y + 2),
        key: None,
        plates: vec![Tile::new(1, y)],
    });
    let beat = if moves {
        vec![Tile::new(1, y)]
    } else {
        Vec::new()
    };
    level.guards.push(Guard {
        at: Tile::new(0, y),
        beat,
        pace: Pace::new(6),
        sight: Some(0),
        ..Guard::default()
    });
    level
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_run_ends_with_nobody_walking_and_misses_no_escape((level, orders) in any_level()) {
        let mut sim = play(&level, &orders);
        sim.run_until(60_000);
        prop_assert_eq!((sim.ending(), sim.census().walking), (Some(Ending::Certain), 0));
        let escaped = sim.census().escaped;
        for _ in 0..300 {
            sim.tick();
        }
        prop_assert_eq!(sim.census().escaped, escaped);
    }

    #[test]
    fn a_sealed_off_moving_door_changes_no_walk((level, orders) in any_level()) {
        let [mut still, mut moving] = [false, true].map(|moves| play(&with_sealed_door(&level, moves), &orders));
        for _ in 0..100 {
            still.tick();
            moving.tick();
            for id in still.prisoner_ids() {
                prop_assert_eq!(still.tiles()(id), moving.tiles()(id));
            }
        }
    }

    #[test]
    fn nobody_shares_a_tile_or_stands_in_a_wall((mut level, orders) in any_level(), endless: bool) {
        level.endless = endless;
        let mut sim = play(&level, &orders);
        for _ in 0..80 {
            sim.tick();
            let mut tiles = Vec::new();
            sim.for_each_unit(|view| tiles.push(view.unit.tile));
            prop_assert!(tiles.iter().all(|&tile| !sim.terrain()[tile].is_solid()));
            prop_assert_eq!(tiles.iter().collect::<HashSet<_>>().len(), tiles.len());
        }
    }

    #[test]
    fn a_rewind_gives_back_the_whole_state((mut level, orders) in any_level(), endless: bool, back_to in 0..70u32) {
        level.endless = endless;
        let mut timeline = Timeline::new(Level::build(&level).unwrap().into(), Recording::Reasons, orders);
        let mut state_at = |tick| {
            timeline.seek(tick);
            (timeline.now().digest(), timeline.now().state_hash(), *timeline.now().census())
        };
        let first = [state_at(back_to), state_at(90)];
        prop_assert_eq!([state_at(back_to), state_at(90)], first);
    }

    #[test]
    fn a_preview_is_what_then_happens((mut level, orders) in any_level(), reach in 1..80u32) {
        level.preview = Some(reach);
        let (last, earlier) = orders.split_last().map_or((None, &[][..]), |(last, earlier)| (Some(last), earlier));
        let mut sim = play(&level, earlier);
        for _ in 0..last.map_or(0, |order| order.tick) {
            sim.tick();
        }
        sim.set_orders([]);
        let actions: Vec<_> = last.into_iter().map(|order| order.action.clone()).collect();
        let (preview, now) = (sim.preview(&actions), sim.census().tick);
        prop_assert_eq!(actions.iter().all(|action| sim.act(action).is_ok()), preview.is_some());
        let Some(preview) = preview else { return Ok(()) };
        prop_assert!(preview.until <= now + reach);

        let mut walks: Vec<_> = preview.routes.iter().map(|&(id, _)| vec![sim.tiles()(id)]).collect();
        let mut captures = Vec::new();
        while sim.census().tick < preview.until {
            sim.tick();
            for (walk, &(id, _)) in walks.iter_mut().zip(&preview.routes) {
                walk.push(sim.tiles()(id));
            }
            let caught = sim.departures().iter().filter(|&&(_, how)| how == Departure::Caught);
            captures.extend(caught.map(|&(id, _)| (Incident::Capture, id, sim.tiles()(id))));
        }
        for (mut walk, (id, forecast)) in walks.into_iter().zip(&preview.routes) {
            walk.dedup();
            if let ForecastEnd::Loops(start) = forecast.end {
                let laps = forecast.route[start + 1..].iter().cycle();
                prop_assert!(walk.iter().zip(forecast.route.iter().chain(laps)).all(|(walked, shown)| walked == shown));
                prop_assert_eq!(sim.statuses()[id.index()], Status::Stuck);
            } else {
                prop_assert_eq!(&walk, &forecast.route);
            }
        }
        let foreseen = preview.incidents.into_iter().filter(|incident| incident.0 == Incident::Capture);
        prop_assert_eq!(foreseen.collect::<Vec<_>>(), captures);
    }
}
