//! The sandbox's tools, and what a restart keeps.

use bevy::prelude::*;

use super::{Folder, Game};
use crate::game::play::SandboxTool;
use crate::grid::Tile;
use crate::level::Terrain;

const LEVEL: &str = r##"Level(map: [":::::::::", ":#:::,::E", "::::::,#,", "::::::,,,"], sandbox: true,
    crowds: [(count: 1, from: ((3, 0), (3, 0)), waits: true)])"##;

fn use_tool(game: &mut Game, tool: SandboxTool, x: u16, y: u16) {
    game.app.insert_resource(tool);
    game.click(MouseButton::Left, x, y);
}

fn terrain(game: &Game, x: i16, y: i16) -> Terrain {
    game.snapshot().lanes[0].terrain[Tile::new(x, y)]
}

#[test]
fn the_eraser_restores_the_ground_even_after_a_restart() {
    let folder = Folder::with_level(LEVEL);
    let mut game = folder.play();
    use_tool(&mut game, SandboxTool::Wall, 5, 1);
    use_tool(&mut game, SandboxTool::Erase, 1, 1);
    game.keys("b");
    assert_eq!(terrain(&game, 5, 1), Terrain::Wall);
    use_tool(&mut game, SandboxTool::Erase, 5, 1);
    use_tool(&mut game, SandboxTool::Erase, 7, 2);
    assert_eq!(
        [(1, 1), (5, 1), (7, 2)].map(|(x, y)| terrain(&game, x, y)),
        [Terrain::Yard, Terrain::Grass, Terrain::Grass]
    );
}

#[test]
fn a_change_of_brain_keeps_the_goal_and_a_plain_restart_drops_it() {
    let folder = Folder::with_level(LEVEL);
    let mut game = folder.play();
    use_tool(&mut game, SandboxTool::Goal, 0, 3);
    game.keys("b");
    game.keys("b");
    assert!(game.snapshot().lanes[0].brain.is_some());
    assert_eq!(game.snapshot().shared_goal, Some(Tile::new(0, 3)));
    game.keys("r");
    assert_eq!(game.snapshot().shared_goal, None);
}
