//! Short messages that fade, and the error that stays until it is closed or mended.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

const MAX_SHOWN: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(First, remove_expired);
}

#[derive(Resource, Default)]
pub struct Notices {
    pub shown: Vec<Notice>,
    /// Why a file or a code could not be read.
    pub error: Option<String>,
}

pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    until: Instant,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.add(text.into(), false);
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.add(text.into(), true);
    }

    pub fn show_error(&mut self, error: impl ToString) {
        let error = error.to_string();
        debug!("refused {}", error.lines().next().unwrap_or_default());
        self.error = Some(error);
    }

    fn add(&mut self, text: String, is_warning: bool) {
        debug!("notice {text}");
        let reading_time = Duration::from_millis(2000 + 50 * text.len() as u64);
        self.shown
            .retain(|notice| notice.is_warning && notice.text != text);
        self.shown.push(Notice {
            text,
            is_warning,
            until: Instant::now() + reading_time,
        });
        if self.shown.len() > MAX_SHOWN {
            self.shown.remove(0);
        }
    }
}

fn remove_expired(mut notices: ResMut<Notices>) {
    let now = Instant::now();
    // Any change to the notices keeps the window awake, so they are touched only when one is due.
    if notices.shown.iter().any(|notice| notice.until <= now) {
        notices.shown.retain(|notice| notice.until > now);
    }
}
