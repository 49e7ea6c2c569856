//! A run in words, as JSON, as a trace and as a map in text.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::draw::Footprints;
use crate::grid::Tile;
use crate::level::Terrain;
use crate::sim::{Departure, Ending, Loss, Outcome, Simulation, Status, Stuck, UnitId};

/// Serialises what an iterator gives without collecting it.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Writes the state of the run as one JSON object.
pub fn write_json(out: &mut impl Write, sim: &Simulation) -> io::Result<()> {
    #[derive(Serialize)]
    struct Run<Units, Guards> {
        ticks: u32,
        outcome: String,
        digest: String,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        gave_up: bool,
        units: Units,
        #[serde(skip_serializing_if = "Option::is_none")]
        guards: Option<Guards>,
    }
    #[derive(Serialize)]
    struct Row {
        id: usize,
        start: Tile,
        status: Status,
        #[serde(skip_serializing_if = "Option::is_none")]
        why_stuck: Option<String>,
        steps: u32,
        distance: f64,
        ticks: u32,
    }
    let (level, entries, statuses, ticks) = (
        sim.level(),
        sim.entries(),
        sim.statuses(),
        sim.census().tick,
    );
    let row = |id: usize, start: Tile, unit: UnitId| {
        let entry = entries[unit.index()];
        let distance = (entry.walked.tiles() * 1000.0).round() / 1000.0;
        Row {
            id,
            start,
            status: statuses[unit.index()],
            why_stuck: why_stuck(sim, unit, &statuses).map(|cause| cause.to_string()),
            steps: entry.walked.steps(),
            distance,
            ticks: entry.left.map_or(ticks, |(_, tick)| tick),
        }
    };
    let units = Streamed(
        sim.prisoner_ids()
            .map(|id| row(id.index(), level.prisoners[id.index()].at, id)),
    );
    let guards = Streamed(
        sim.guard_ids()
            .enumerate()
            .map(|(post, id)| row(post, level.guards[post].at, id)),
    );
    let guards = (!level.guards.is_empty()).then_some(guards);
    write_line(
        out,
        &Run {
            ticks,
            outcome: sim.outcome().to_string(),
            digest: sim.digest(),
            gave_up: sim.ending() == Some(Ending::GaveUp),
            units,
            guards,
        },
    )
}

fn why_stuck(sim: &Simulation, id: UnitId, statuses: &[Status]) -> Option<Stuck> {
    if statuses[id.index()] == Status::Stuck {
        sim.unit(id)?.stuck
    } else {
        None
    }
}

/// Writes where everyone is on the latest tick, as one line of JSON.
pub fn write_trace_line(out: &mut impl Write, sim: &Simulation) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<Units, Guards> {
        tick: u32,
        units: Units,
        #[serde(skip_serializing_if = "Option::is_none")]
        guards: Option<Guards>,
    }
    let (tick, entries, tile_of) = (sim.census().tick, sim.entries(), sim.tiles());
    let place = |number: usize, id| (number, tile_of(id).x, tile_of(id).y);
    let listed = sim.prisoner_ids().filter(|id| {
        entries[id.index()]
            .left
            .is_none_or(|(_, left)| left == tick)
    });
    let guards = Streamed(
        sim.guard_ids()
            .enumerate()
            .map(|(post, id)| place(post, id)),
    );
    let guards = (!sim.level().guards.is_empty()).then_some(guards);
    write_line(
        out,
        &Line {
            tick,
            units: Streamed(listed.map(|id| place(id.index(), id))),
            guards,
        },
    )
}

/// Why the run stands as it does, in a sentence.
pub fn verdict(sim: &Simulation) -> String {
    let (census, level) = (sim.census(), sim.level());
    let needed = if level.need as usize == level.prisoners.len() {
        String::new()
    } else {
        format!(", and {} had to", level.need)
    };
    let score = format!(
        "{} of {} escaped{needed}",
        census.escaped,
        level.prisoners.len()
    );
    match sim.outcome() {
        _ if level.endless => format!("{} goals were reached.", census.escaped),
        Outcome::Won if census.won_at < Some(census.tick) => format!(
            "{score}, which they had by tick {}.",
            census.won_at.unwrap_or(0)
        ),
        Outcome::Won | Outcome::Unfinished => format!("{score}."),
        Outcome::Lost(Loss::TooFewLeft) => {
            match (level.prisoners.len() as u32).saturating_sub(level.need) {
                0 => format!(
                    "The guards caught {}, and everyone had to get out.",
                    census.caught
                ),
                spare => format!(
                    "The guards caught {}, and only {spare} could be spared.",
                    census.caught
                ),
            }
        }
        Outcome::Lost(Loss::TimeRanOut) => format!("Time ran out: {score}."),
    }
}

/// The outcome and the head count, in a few lines.
pub fn summary(sim: &Simulation) -> String {
    let census = sim.census();
    let counts = [
        ("escaped", census.escaped),
        ("caught", census.caught),
        ("stuck", census.stuck),
        ("waiting", census.waiting),
        ("walking", census.walking),
    ];
    let counts: Vec<_> = counts
        .iter()
        .filter(|(_, count)| *count > 0)
        .map(|(state, count)| format!("{count} {state}"))
        .collect();
    let counts = if counts.is_empty() {
        "none".to_owned()
    } else {
        counts.join(", ")
    };
    let mut lines = vec![
        format!(
            "outcome    {} after {} ticks. {}",
            sim.outcome(),
            census.tick,
            verdict(sim)
        ),
        format!("prisoners  {counts}"),
    ];
    lines.extend(stuck_lines(sim));
    if sim.ending() == Some(Ending::GaveUp) {
        lines.push(
            "gave up    after a long quiet; it is not proved that nobody else would escape"
                .to_owned(),
        );
    }
    lines.push(format!("digest     {}", sim.digest()));
    lines.join("\n")
}

/// Why each prisoner is stuck, or in a crowd, how many are for each cause.
fn stuck_lines(sim: &Simulation) -> Vec<String> {
    const MAX_LISTED: usize = 20;
    let mut stuck = Vec::new();
    sim.for_each_unit(|view| {
        if let (Some(cause), Some(_)) = (view.stuck, view.prisoner) {
            stuck.push((view.unit.id, view.unit.tile, cause));
        }
    });
    stuck.sort_unstable_by_key(|&(id, ..)| id);
    if stuck.len() <= MAX_LISTED {
        return stuck
            .iter()
            .map(|(id, tile, cause)| format!("stuck      prisoner {} at {tile}: {cause}", id.0))
            .collect();
    }
    stuck.sort_by_key(|&(.., cause)| cause as u8);
    let groups = stuck.chunk_by(|a, b| a.2 == b.2);
    groups
        .map(|same| {
            format!(
                "stuck      {} prisoners, the first at {}: {}",
                same.len(),
                same[0].1,
                same[0].2
            )
        })
        .collect()
}

/// Whether the map is small enough to print.
pub fn fits_terminal(sim: &Simulation) -> bool {
    let size = sim.level().size();
    size.width <= 100 && size.height <= 50
}

/// The map with an arrow on every tile that a prisoner has left, and a line that explains the rest.
pub fn text_map(sim: &Simulation, footprints: &Footprints) -> String {
    const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
    let mut letters = sim.terrain().map(|terrain| match terrain {
        Terrain::Start => '.',
        Terrain::ShutDoor => 'D',
        terrain => terrain.letter(),
    });
    for tile in letters
        .size()
        .area()
        .tiles()
        .filter(|&tile| !sim.terrain()[tile].is_solid())
    {
        if let Some((step, _)) = footprints.latest(tile) {
            letters[tile] = ARROWS[step as usize];
        }
    }
    for goal in sim.level().prisoners.iter().filter_map(|spawn| spawn.goal) {
        letters[goal] = 'x';
    }
    let caught = sim
        .prisoner_ids()
        .filter(|id| matches!(sim.entries()[id.index()].left, Some((Departure::Caught, _))));
    for tile in caught.map(sim.tiles()) {
        letters[tile] = '*';
    }
    sim.for_each_unit(|view| {
        letters[view.unit.tile] = match (view.guard, view.stuck) {
            (Some(_), _) => 'G',
            (None, Some(_)) => '!',
            (None, None) => 'P',
        }
    });
    let legend = [
        ('P', "prisoner"),
        ('!', "stuck"),
        ('*', "caught"),
        ('G', "guard"),
        ('x', "goal"),
        ('E', "exit"),
        ('D', "door"),
    ];
    let legend = legend
        .iter()
        .filter(|(letter, _)| letters.cells().contains(letter))
        .map(|(letter, meaning)| format!("   {letter} {meaning}"));
    let rows: String = letters
        .rows()
        .flat_map(|row| row.iter().chain(['\n'].iter()))
        .collect();
    format!("{rows}→ trail{}", legend.collect::<String>())
}
