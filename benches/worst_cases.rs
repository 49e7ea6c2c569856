//! What a moving door and a sealed-off goal cost.

mod support;

use braincell::brain::Brain;
use braincell::grid::{Size, Tile};
use braincell::level::generate::{Kind, generate};
use braincell::level::{Door, Draft, Guard, Level, Pace};
use braincell::sim::{Recording, Simulation};
use strum::VariantArray;
use support::median_of;

/// Adds a sealed-off door, which a guard in a sealed cell opens and shuts on every tick if it `moves`.
/// Returns a floor tile that is sealed off too.
fn add_door(draft: &mut Draft, moves: bool) -> Tile {
    let (width, y) = (draft.map[0].len(), draft.map.len() as i16 + 1);
    for row in ["####", "..##", "####", "#.#.", "####"] {
        draft.map.push(format!("{row:#<width$}"));
    }
    draft.doors.push(Door {
        at: Tile::new(1, y + 2),
        key: None,
        plates: vec![Tile::new(1, y)],
    });
    let beat = if moves {
        vec![Tile::new(1, y)]
    } else {
        Vec::new()
    };
    draft.guards.push(Guard {
        at: Tile::new(0, y),
        beat,
        pace: Pace::new(6),
        sight: Some(0),
        ..Guard::default()
    });
    Tile::new(3, y + 2)
}

/// The CPU milliseconds of `ticks` ticks, with the making of the simulation.
fn milliseconds(draft: &Draft, ticks: u32) -> f64 {
    let level = std::sync::Arc::new(Level::build(draft).expect("the level is sound"));
    let run = || {
        let mut sim = Simulation::new(level.clone(), Recording::Off);
        for _ in 0..ticks {
            sim.tick();
        }
    };
    median_of(5, run).1 * 1e3
}

fn main() {
    println!(
        "| 1,000 in a 200² cave, 200 ticks | Still door, ms | Moving | Ratio |\n|---|---|---|---|"
    );
    for &brain in Brain::VARIANTS {
        let [still, moving] = [false, true].map(|moves| {
            let mut draft = generate(Kind::Cave, Size::new(200, 200), 1000, 1).expect("they fit");
            draft.set_brain(brain);
            add_door(&mut draft, moves);
            milliseconds(&draft, 200)
        });
        println!(
            "| `{brain}` | {still:.1} | {moving:.1} | {:.2} |",
            moving / still
        );
    }

    let [veteran, a_star] = [Brain::Veteran, Brain::AStar].map(|brain| {
        let mut draft = generate(Kind::Maze, Size::new(321, 321), 1000, 1).expect("they fit");
        let sealed = add_door(&mut draft, true);
        draft.set_brain(brain);
        for crowd in &mut draft.crowds {
            crowd.to = Some(braincell::grid::Area::of(sealed));
        }
        for prisoner in &mut draft.prisoners {
            prisoner.goal = Some(sealed);
        }
        milliseconds(&draft, 20)
    });
    println!("\n1,000 in a 321² maze with a sealed-off goal and a moving door, 20 ticks:");
    println!(
        "`Veteran` {veteran:.1} ms, `AStar` {a_star:.1} ms, ratio {:.2}.",
        veteran / a_star
    );
}
