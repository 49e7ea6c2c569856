//! What each command does while a level is being played.

use bevy::prelude::*;
use strum::VariantArray;

use super::{SandboxTool, Show};
use crate::brain::Brain;
use crate::draw::overlay::Layers;
use crate::game::clock::Motion;
use crate::game::command::{Beat, Command, Gesture};
use crate::game::engine::{Cue, Gaze, Scene, Word};
use crate::game::input::Pointer;
use crate::game::notices::Notices;
use crate::game::ui::SidePanel;
use crate::game::view::Viewpoint;
use crate::game::{Screen, Step};
use crate::sim::Action;

/// A click picks a unit within this many tiles, or within `REACH_PIXELS` if that is more.
const REACH_TILES: f32 = 0.7;
const REACH_PIXELS: f32 = 10.0;
const FIRST_RIVALS: [Brain; 4] = [Brain::Classic, Brain::Scan, Brain::Veteran, Brain::AStar];

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (steer, switch_overlay)
            .in_set(Step::Obey)
            .run_if(in_state(Screen::Play)),
    );
}

fn steer(
    mut commands: MessageReader<Command>,
    mut show: Show,
    mut notices: ResMut<Notices>,
    (scene, view, pointer): (Res<Scene>, Res<Viewpoint>, Res<Pointer>),
) {
    for command in commands.read() {
        match *command {
            Command::Pointer(gesture) => cue_of(gesture, &show, &scene, &view)
                .into_iter()
                .for_each(|cue| show.engine.cue(cue)),
            Command::Pause if show.clock.motion == Motion::Running => {
                show.clock.motion = Motion::Paused
            }
            Command::Pause => {
                (show.clock.motion, show.attempt.shows_result) = (Motion::Running, false);
                show.engine.cue(Cue::PlayOn);
            }
            Command::Step(ticks) => show.wind(Cue::Step(ticks)),
            Command::Seek(tick) => show.wind(Cue::Seek(tick)),
            Command::Rewind => show.wind(Cue::Rewind),
            Command::Speed(steps) => show.clock.change_speed(steps),
            Command::Restart => show.restart_keeping_walls(&scene),
            Command::SelectAll => show.engine.cue(Cue::SelectAll),
            Command::GoOn => show.engine.cue(Cue::Tell(Word::Go)),
            Command::Hold => show.engine.cue(Cue::Tell(Word::Hold)),
            Command::Crate => match pointer.hover.and_then(|point| scene.layout.locate(point)) {
                Some((_, at)) => show.engine.cue(Cue::Act(Action::Crate { at })),
                None => notices.warn("Point at a tile to put a crate there."),
            },
            Command::NextBrain => {
                show.attempt.brain = after(show.attempt.brain);
                show.attempt.rivals.clear();
                notices.tell(
                    show.attempt
                        .brain
                        .map_or("Everyone has the level's own brain".to_owned(), |brain| {
                            format!("Everyone has the {brain} brain")
                        }),
                );
                show.restart_keeping_walls(&scene);
            }
            Command::SideBySide => {
                show.attempt.rivals = if show.attempt.rivals.is_empty() {
                    FIRST_RIVALS.into()
                } else {
                    Vec::new()
                };
                show.restart_keeping_walls(&scene);
            }
            Command::Rewatch => {
                (show.clock.motion, show.attempt.shows_result) = (Motion::Running, false);
                show.engine.cue(Cue::Rewatch);
            }
            _ => {}
        }
    }
}

impl Show<'_> {
    fn wind(&mut self, cue: Cue) {
        (self.clock.motion, self.attempt.shows_result) = (Motion::Paused, false);
        self.engine.cue(cue);
    }
}

fn cue_of(gesture: Gesture, show: &Show, scene: &Scene, view: &Viewpoint) -> Option<Cue> {
    let Gesture {
        button,
        beat,
        start,
        at,
        is_drag,
        shift,
        ..
    } = gesture;
    match (button, beat, is_drag) {
        (MouseButton::Left, ..) if show.attempt.tool != SandboxTool::Select => show
            .attempt
            .tool
            .action(gesture, scene.layout)
            .map(Cue::Act),
        (MouseButton::Left, Beat::Release, true) => Some(Cue::SelectWithin {
            rect: Rect::from_corners(start, at),
            adds: shift,
        }),
        (MouseButton::Left, Beat::Release, false) => Some(Cue::Click {
            point: start,
            reach: REACH_TILES.max(REACH_PIXELS / view.zoom),
            phase: show.clock.phase(),
            adds: shift,
        }),
        (MouseButton::Right, Beat::Release, false) => {
            scene.layout.locate(start).map(|(_, tile)| {
                Cue::Tell(if shift {
                    Word::Via(tile)
                } else {
                    Word::Send(tile)
                })
            })
        }
        _ => None,
    }
}

/// The variant after `now`, where none comes after the last and before the first.
fn after<T: VariantArray + Copy + PartialEq>(now: Option<T>) -> Option<T> {
    let place = T::VARIANTS.iter().position(|&variant| Some(variant) == now);
    T::VARIANTS.get(place.map_or(0, |place| place + 1)).copied()
}

fn switch_overlay(
    mut commands: MessageReader<Command>,
    mut gaze: ResMut<Gaze>,
    mut panel: ResMut<SidePanel>,
    mut notices: ResMut<Notices>,
) {
    for command in commands.read() {
        match *command {
            Command::Overlay if gaze.layers == Layers::ALL => {
                gaze.layers = Layers::PLAIN;
                panel.is_open &= !std::mem::take(&mut panel.is_for_overlay);
            }
            Command::Overlay => {
                gaze.layers = Layers::ALL;
                *panel = SidePanel {
                    is_open: true,
                    is_for_overlay: !panel.is_open,
                };
            }
            Command::Panel => {
                *panel = SidePanel {
                    is_open: !panel.is_open,
                    is_for_overlay: false,
                }
            }
            Command::Layer(layer) => gaze.layers.toggle(layer),
            Command::NextHeat => {
                gaze.heat = after(gaze.heat);
                notices.tell(
                    gaze.heat
                        .map_or("No heat map".to_owned(), |map| format!("Heat map of {map}")),
                );
            }
            Command::NextColouring => {
                gaze.colouring = after(Some(gaze.colouring)).unwrap_or_default();
                notices.tell(format!("From afar, colour shows {}", gaze.colouring));
            }
            _ => {}
        }
    }
}
