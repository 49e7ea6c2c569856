//! The least that works: three agents walk round a wall, with no window.

use bevy_app::prelude::*;
use bevy_crash_turn::prelude::*;
use bevy_ecs::prelude::*;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins(CrashTurnPlugin::new(Update))
        .insert_resource(NavGrid::new(20, 10, Corners::Cut, |tile| {
            tile.x == 10 && tile.y < 8
        })?)
        .add_systems(Startup, spawn_agents)
        .add_systems(Update, report_arrivals.after(CrashTurnSystems));
    for _ in 0..30 {
        app.update();
    }
    Ok(())
}

fn spawn_agents(mut commands: Commands) {
    for y in 0..3 {
        commands.spawn((
            Agent::default(),
            GridPos(Tile::new(0, y)),
            Goal::At(Tile::new(19, 0)),
        ));
    }
}

fn report_arrivals(mut arrivals: MessageReader<Arrived>, traffic: Res<Traffic>) {
    for Arrived { entity, tile } in arrivals.read() {
        println!("tick {}: {entity} stopped on {tile}", traffic.tick());
    }
}
