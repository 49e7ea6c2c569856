//! Playing with fingers only, in the room that a phone has.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::playing::LEVEL;
use super::{Folder, Game};
use crate::game::actions::InputAction;
use crate::game::camera::MapView;
use crate::game::play::AddsToSelection;
use crate::game::simulation::SimRequest;
use crate::grid::Tile;
use crate::level::builtin::Shelf;
use crate::level::from_ron;
use crate::sim::{Action, Outcome, Recording, Replay, Simulation, UnitId};

#[test]
fn a_tap_shows_the_route_and_spends_nothing() {
    let folder = Folder::with_level(LEVEL);
    let mut game = folder.play();
    game.tap(0, 1);
    let marks = game.snapshot().lanes[0].marks.0.len();
    game.tap(9, 2);
    let target = game.snapshot().target.unwrap();
    assert!(target.tile == Tile::new(9, 2) && target.can_send && target.can_put_crate);
    assert!(game.snapshot().lanes[0].marks.0.len() > marks + 8);
    assert_eq!(game.attempt(), (0, 0));
}

#[test]
fn two_fingers_pinch_and_select_nothing() {
    let folder = Folder::with_level(LEVEL);
    let mut game = folder.play();
    let zoom = game.get::<MapView>().zoom;
    let first = game.position_of(0, 1);
    game.touch(0, TouchPhase::Started, first);
    game.touch(1, TouchPhase::Started, first + Vec2::X * 200.0);
    game.touch(1, TouchPhase::Moved, first + Vec2::X * 100.0);
    game.touch(1, TouchPhase::Ended, first + Vec2::X * 100.0);
    game.touch(0, TouchPhase::Ended, first);
    game.settle();
    assert_eq!(game.get::<MapView>().zoom, zoom / 2.0);
    assert!(game.position_of(0, 1).distance(first) < 0.01);
    assert_eq!(game.snapshot().selected, 0);
}

impl Game {
    fn tap_tile(&mut self, tile: Tile) {
        self.tap(tile.x as u16, tile.y as u16);
    }

    /// Does what a button on the phone's bar does.
    fn press(&mut self, request: SimRequest) {
        self.app.world_mut().trigger(request);
        self.settle();
    }

    /// Taps each of a few units, or drags a box round many.
    fn select(&mut self, units: &[UnitId], sim: &Simulation) {
        self.press(SimRequest::Deselect);
        let tiles: Vec<_> = units
            .iter()
            .filter_map(|&id| sim.unit(id))
            .map(|view| view.unit.tile)
            .collect();
        if tiles.len() <= 8 {
            self.app.insert_resource(AddsToSelection(true));
            for &tile in &tiles {
                self.tap_tile(tile);
            }
        } else {
            let points = tiles
                .iter()
                .map(|tile| self.position_of(tile.x as u16, tile.y as u16));
            let area = points.fold(Rect::EMPTY, |area, point| area.union_point(point));
            self.touch(0, TouchPhase::Started, area.min);
            self.touch(0, TouchPhase::Moved, area.max);
            self.touch(0, TouchPhase::Ended, area.max);
            self.settle();
        }
    }

    fn perform(&mut self, action: &Action, sim: &Simulation) {
        match action {
            Action::Send { units, to } | Action::Via { units, to } => {
                self.select(units, sim);
                self.tap_tile(*to);
                let to = self
                    .snapshot()
                    .target
                    .expect("the tap offers an order")
                    .tile;
                let runs_on = matches!(action, Action::Via { .. });
                self.press(SimRequest::Send { to, runs_on });
            }
            Action::Go { units } => {
                self.select(units, sim);
                self.press(SimRequest::Go);
            }
            Action::Hold { units } => {
                self.select(units, sim);
                self.press(SimRequest::Hold);
            }
            Action::Crate { at } => {
                self.tap_tile(*at);
                assert!(self.snapshot().target.unwrap().can_put_crate);
                self.press(SimRequest::Act(action.clone()));
            }
            other => panic!("no campaign level needs {other:?}"),
        }
    }
}

#[test]
fn every_campaign_proof_can_be_played_by_touch() {
    for level in Shelf::Campaign.levels() {
        let folder = Folder::new();
        let mut game = folder.play_builtin(level.name);
        game.app.world_mut().resource_mut::<MapView>().area = Rect::new(0.0, 56.0, 666.0, 368.0);
        let proof: Replay = from_ron(&level.proof().unwrap()).unwrap();
        let mut sim = Simulation::new(level.source().level().unwrap(), Recording::Off);
        for order in &proof.orders {
            while sim.census().tick < order.tick {
                sim.tick();
                game.press(SimRequest::Step(1));
            }
            game.perform(&order.action, &sim);
            sim.act(&order.action).unwrap();
        }
        game.app.world_mut().commands().queue(InputAction::Pause);
        game.app.world_mut().flush();
        game.run_to_end();
        assert_eq!(game.snapshot().outcome, Outcome::Won, "{}", level.name);
    }
}
