//! Fingers on the map. One is the left button; two pan and pinch.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;

use super::pointer::{GestureButton, Pointer};
use super::{InputEvent, UiFocus};
use crate::game::camera::MapView;

/// A finger that moves no further than this, in pixels, is tapping.
const TAP_PIXELS: f32 = 12.0;

pub fn plugin(app: &mut App) {
    app.add_observer(handle_touch);
}

#[derive(Default)]
struct Fingers {
    /// The id and position of each finger that went down on the map.
    down: Vec<(u64, Vec2)>,
    /// A first finger presses only when it lifts or moves, since a second may be about to join it.
    undecided_at: Option<Vec2>,
}

impl Fingers {
    /// The middle of the first two fingers, and how far apart they are.
    fn span(&self) -> Option<(Vec2, f32)> {
        let [(_, first), (_, second), ..] = self.down[..] else {
            return None;
        };
        Some((first.midpoint(second), first.distance(second).max(1.0)))
    }
}

fn handle_touch(
    event: On<InputEvent>,
    mut fingers: Local<Fingers>,
    mut pointer: ResMut<Pointer>,
    mut view: ResMut<MapView>,
    mut focus: UiFocus,
    mut commands: Commands,
) {
    let WindowEvent::TouchInput(touch) = &**event else {
        return;
    };
    pointer.switch_to_touch();
    if touch.phase == TouchPhase::Started {
        if focus.is_on_map(touch.position, &view) {
            fingers.down.push((touch.id, touch.position));
            fingers.undecided_at = (fingers.down.len() == 1).then_some(touch.position);
            pointer.cancel();
        }
        return;
    }
    let Some(index) = fingers.down.iter().position(|&(id, _)| id == touch.id) else {
        return;
    };
    let mut gestures = Vec::new();
    if touch.phase == TouchPhase::Moved {
        let before = fingers.span();
        fingers.down[index].1 = touch.position;
        if let Some(((from, old_width), (to, width))) = before.zip(fingers.span()) {
            view.drag(to - from);
            view.zoom_about(to, width / old_width);
        }
        let has_left = |start: &mut Vec2| start.distance(touch.position) > TAP_PIXELS;
        if let Some(start) = fingers.undecided_at.take_if(has_left) {
            gestures.push(pointer.press(GestureButton::Primary, None, start, &view));
        }
        gestures.extend(pointer.move_to(touch.position, &view));
    } else {
        fingers.down.remove(index);
        let tapped_at = fingers.undecided_at.take();
        if touch.phase == TouchPhase::Canceled {
            return pointer.cancel();
        }
        if let Some(position) = tapped_at {
            gestures.push(pointer.press(GestureButton::Primary, None, position, &view));
        }
        gestures.extend(pointer.release());
    }
    for gesture in gestures {
        commands.trigger(gesture);
    }
}
