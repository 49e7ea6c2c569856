//! `bevy_crash_turn` beside `bevy_northstar`, each through its public interface, on the same trips.
//!
//! Each app takes a step a frame and despawns an agent when it arrives. The CPU time includes building the grid.

mod support;

use std::path::PathBuf;

use bevy_app::prelude::*;
use bevy_crash_turn::grid::{Grid, Tile};
use bevy_ecs::prelude::*;
use braincell::level::Level;
use clap::Parser;
use cpu_time::ProcessTime;

const MAPS: [&str; 5] = [
    "den520d",
    "warehouse-20-40-10-2-2",
    "Paris_1_256",
    "brc202d",
    "room-64-64-8",
];
const MAX_TICKS: u32 = 20_000;

#[derive(Parser)]
struct Args {
    /// A folder with each map's `.map` and `-random-1.scen`.
    folder: PathBuf,
    #[arg(long, default_value_t = 1000)]
    agents: usize,
    /// A run is stopped after this many seconds of CPU.
    #[arg(long, default_value_t = 30.0)]
    seconds: f64,
}

#[derive(Resource, Default)]
struct Home(usize);

fn main() {
    let args = Args::parse_from(support::arguments());
    println!(
        "| Map | Home | Ticks | CPU s | `bevy_northstar`: home | Ticks | CPU s |\n|---|---|---|---|---|---|---|"
    );
    for name in MAPS {
        let draft = support::crowd_from_file(&args.folder, name, "-random-1.scen", args.agents);
        let level = Level::build(&draft).expect("imported levels are sound");
        let (grid, trips) = (level.grid(), support::trips_of(&level));
        print!("| {name} |");
        for set_up in [ours::app, northstar::app] {
            let start = ProcessTime::now();
            let mut app = set_up(&grid, &trips);
            app.init_resource::<Home>();
            let home = |app: &App| app.world().resource::<Home>().0;
            let mut ticks = 0;
            while home(&app) < trips.len()
                && ticks < MAX_TICKS
                && start.elapsed().as_secs_f64() < args.seconds
            {
                app.update();
                ticks += 1;
            }
            print!(
                " {} | {ticks} | {:.3} |",
                home(&app),
                start.elapsed().as_secs_f64()
            );
        }
        println!();
    }
}

mod ours {
    use bevy_crash_turn::prelude::*;

    use super::*;

    pub fn app(walls: &Grid, trips: &[(Tile, Tile)]) -> App {
        let size = walls.size();
        let grid = NavGrid::new(
            size.width.into(),
            size.height.into(),
            Corners::Strict,
            |tile| walls.is_wall(tile),
        );
        let mut app = App::new();
        app.add_plugins(CrashTurnPlugin::new(Update))
            .insert_resource(grid.expect("the map is within the limits"))
            .add_systems(Update, go_home.after(CrashTurnSystems));
        for &(start, goal) in trips {
            app.world_mut()
                .spawn((Agent::default(), GridPos(start), Goal::At(goal)));
        }
        app
    }

    fn go_home(
        mut commands: Commands,
        mut arrivals: MessageReader<Arrived>,
        mut home: ResMut<Home>,
    ) {
        for arrival in arrivals.read() {
            commands.entity(arrival.entity).despawn();
            home.0 += 1;
        }
    }
}

/// With the settings of its `demo` example, and no limit on the agents that it serves in a frame.
mod northstar {
    use bevy_northstar::prelude::*;

    use super::{
        App, Commands, Component, Entity, Home, IntoScheduleConfigs, Or, Query, ResMut, Tile,
        Update, With,
    };

    #[derive(Component)]
    struct Destination(u32, u32);

    pub fn app(walls: &super::Grid, trips: &[(Tile, Tile)]) -> App {
        let size = walls.size();
        let settings = GridSettingsBuilder::new_2d(size.width.into(), size.height.into())
            .chunk_size(16)
            .enable_collision()
            .avoidance_distance(4)
            .add_neighbor_filter(filter::NoCornerCutting)
            .build();
        let point = |tile: Tile| (tile.x as u32, tile.y as u32, 0).into();
        let mut grid = Grid::<OrdinalNeighborhood>::new(&settings);
        for wall in walls.walls().find(|wall| wall) {
            grid.set_nav(point(wall), Nav::Impassable);
        }
        grid.build();
        let mut app = App::new();
        app.add_plugins(NorthstarPlugin::<OrdinalNeighborhood>::default())
            .insert_resource(NorthstarPluginSettings {
                max_pathfinding_agents_per_frame: usize::MAX,
                max_collision_avoidance_agents_per_frame: usize::MAX,
                ..Default::default()
            })
            .add_systems(Update, (step, ask_again).chain().after(PathingSet));
        let grid = app.world_mut().spawn(grid).id();
        for &(start, goal) in trips {
            let (x, y) = (goal.x as u32, goal.y as u32);
            app.world_mut().spawn((
                AgentPos(point(start)),
                AgentOfGrid(grid),
                Blocking,
                Pathfind::new_2d(x, y),
                Destination(x, y),
            ));
        }
        app
    }

    fn step(
        mut commands: Commands,
        mut agents: Query<(Entity, &mut AgentPos, Option<&NextPos>, &Destination)>,
        mut home: ResMut<Home>,
    ) {
        for (entity, mut position, next, &Destination(x, y)) in &mut agents {
            if let Some(next) = next {
                position.0 = next.0;
                commands.entity(entity).remove::<NextPos>();
            }
            if (position.0.x, position.0.y) == (x, y) {
                commands.entity(entity).despawn();
                home.0 += 1;
            }
        }
    }

    fn ask_again(
        mut commands: Commands,
        failed: Query<(Entity, &Destination), Or<(With<PathfindingFailed>, With<RerouteFailed>)>>,
    ) {
        for (entity, &Destination(x, y)) in &failed {
            commands
                .entity(entity)
                .remove::<(PathfindingFailed, RerouteFailed)>()
                .insert(Pathfind::new_2d(x, y));
        }
    }
}
