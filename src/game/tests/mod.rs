//! The game's logic, driven by the window's events with no display.

mod editing;
mod imports;
mod playing;
mod sandbox;
mod touch;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::WindowEvent;
use tempfile::TempDir;

use super::camera::MapView;
use super::hot_reload::FileEvent;
use super::notices::Notices;
use super::simulation::{Clock, RenderSnapshot, Threading};
use super::states::{Menu, Screen};
use super::{Document, LaunchOptions, logic_plugin};
use crate::storage::{DataFolder, Origin};

/// Holds a level, and the game's own files.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_level(text: &str) -> Self {
        let folder = Self::new();
        fs::write(folder.level(), text).unwrap();
        folder
    }

    fn level(&self) -> PathBuf {
        self.0.path().join("a.ron")
    }

    fn start(&self, origin: Option<Origin>) -> Game {
        let mut app = App::new();
        app.add_plugins((TimePlugin, StatesPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                200,
            )))
            .insert_resource(DataFolder::at(&self.0.path().join("data")))
            .add_plugins(logic_plugin(Threading::Inline));
        if let Some(origin) = origin {
            app.insert_resource(LaunchOptions::new(Document::open(origin).unwrap()));
        }
        let window = app.world_mut().spawn(Window::default()).id();
        let mut game = Game { app, window };
        game.settle();
        game
    }

    fn play(&self) -> Game {
        self.start(Some(Origin::File(self.level())))
    }

    fn play_builtin(&self, name: &str) -> Game {
        self.start(Some(Origin::find(name.as_ref()).unwrap()))
    }

    /// Saves the level as another program would, and tells the game at once.
    fn save_outside(&self, game: &mut Game, text: &str) {
        // By renaming, so that the game's own watcher never sees half a file.
        crate::storage::write(&self.level(), text.as_bytes()).unwrap();
        game.app.world_mut().trigger(FileEvent::read(&self.level()));
        game.settle();
    }
}

struct Game {
    app: App,
    window: Entity,
}

impl Game {
    fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    fn snapshot(&self) -> &RenderSnapshot {
        self.get()
    }

    fn document(&self) -> &Document {
        self.get()
    }

    fn place(&self) -> (Screen, Menu) {
        (**self.get::<State<Screen>>(), **self.get::<State<Menu>>())
    }

    /// The tick, and the moves that have been made by then.
    fn attempt(&self) -> (u32, u32) {
        (self.snapshot().census.tick, self.snapshot().spent.moves())
    }

    fn has_said(&self, text: &str) -> bool {
        let notices = self.get::<Notices>();
        let shown = notices.shown.iter().map(|notice| &notice.text);
        shown.chain(&notices.error).any(|said| said.contains(text))
    }

    fn settle(&mut self) {
        self.app.update();
        self.app.update();
        while self.snapshot().is_seeking {
            self.app.update();
        }
    }

    fn run_to_end(&mut self) {
        for _ in 0..2000 {
            if !self.get::<Clock>().is_running() {
                return;
            }
            self.app.update();
        }
        panic!("the clock never stopped");
    }

    fn send(&mut self, event: impl Into<WindowEvent>) {
        self.app.world_mut().write_message(event.into());
    }

    fn key(&mut self, name: &str, state: ButtonState) {
        let logical_key = match name {
            "ctrl" => Key::Control,
            "cmd" => Key::Super,
            "shift" => Key::Shift,
            "space" => Key::Space,
            "enter" => Key::Enter,
            "escape" => Key::Escape,
            "f1" => Key::F1,
            text => Key::Character(text.into()),
        };
        self.send(KeyboardInput {
            key_code: KeyCode::F35,
            logical_key,
            state,
            text: None,
            repeat: false,
            window: self.window,
        });
    }

    /// Presses chords such as `ctrl-s e .`, all within one frame.
    fn keys(&mut self, chords: &str) {
        for chord in chords.split_whitespace() {
            for state in [ButtonState::Pressed, ButtonState::Released] {
                for name in chord.split('-') {
                    self.key(name, state);
                }
            }
        }
        self.settle();
    }

    fn position_of(&self, x: u16, y: u16) -> Vec2 {
        self.get::<MapView>()
            .tiles_to_window(Vec2::new(x.into(), y.into()) + 0.5)
    }

    fn click(&mut self, button: MouseButton, x: u16, y: u16) {
        let window = self.window;
        self.send(CursorMoved {
            window,
            position: self.position_of(x, y),
            delta: None,
        });
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(MouseButtonInput {
                button,
                state,
                window,
            });
        }
        self.settle();
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        self.send(TouchInput {
            phase,
            position,
            window: self.window,
            force: None,
            id,
        });
    }

    fn tap(&mut self, x: u16, y: u16) {
        let position = self.position_of(x, y);
        self.touch(0, TouchPhase::Started, position);
        self.touch(0, TouchPhase::Ended, position);
        self.settle();
    }
}
