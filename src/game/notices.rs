//! Short messages that fade, and the diagnostic that stays until its cause is gone.

use std::time::{Duration, Instant};

use bevy::prelude::*;

const MAX_SHOWN: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_systems(First, |mut notices: ResMut<Notices>| {
            notices.shown.retain(|notice| notice.until > Instant::now());
        });
}

#[derive(Resource, Default)]
pub struct Notices {
    pub shown: Vec<Notice>,
    pub diagnostic: Option<String>,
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
        self.shown
            .drain(..self.shown.len().saturating_sub(MAX_SHOWN));
    }
}
