//! Sound effects, each a few notes of a square wave.

use bevy::prelude::*;

use super::progress::Progress;
use super::sets::FrameSystems;
use super::simulation::{RenderSnapshot, SimEvent};
use super::states::Screen;
use crate::draw::sprites::SpriteSpec;
use crate::sim::{Census, Outcome};

const SAMPLE_RATE: u32 = 44_100;
const LOUDNESS: f32 = 0.07;
/// However fast the game runs, a sound waits this long before it plays again.
const REST_SECONDS: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.add_plugins(output::plugin)
        .add_observer(hear_event)
        .add_observer(play)
        .add_systems(
            Update,
            hear_ticks
                .in_set(FrameSystems::Draw)
                .run_if(in_state(Screen::Play)),
        );
}

#[derive(Event)]
struct Samples(Vec<f32>);

#[cfg(not(target_family = "wasm"))]
mod output {
    use std::num::NonZero;

    use bevy::prelude::*;
    use rodio::DeviceSinkBuilder;
    use rodio::buffer::SamplesBuffer;

    use super::{SAMPLE_RATE, Samples};

    pub fn plugin(app: &mut App) {
        // With no sound device the game is silent.
        let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() else {
            return;
        };
        sink.log_on_drop(false);
        let mixer = sink.mixer().clone();
        app.insert_non_send(sink)
            .add_observer(move |samples: On<Samples>| {
                let rate = const { NonZero::new(SAMPLE_RATE).unwrap() };
                mixer.add(SamplesBuffer::new(
                    NonZero::<u16>::MIN,
                    rate,
                    samples.0.clone(),
                ));
            });
    }
}

#[cfg(target_family = "wasm")]
mod output {
    use bevy::prelude::*;

    use super::{SAMPLE_RATE, Samples};

    pub fn plugin(app: &mut App) {
        app.add_observer(|samples: On<Samples>| {
            crate::storage::play_sound(&samples.0, SAMPLE_RATE)
        });
    }
}

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
enum Sound {
    Order,
    Refusal,
    Crash,
    Escape,
    Alarm,
    Catch,
    Win,
    Loss,
}

impl Sound {
    /// Its notes in semitones from A above middle C, and the seconds that each lasts.
    fn tune(self) -> (&'static [i8], f32) {
        match self {
            Self::Order => (&[3, 10], 0.04),
            Self::Refusal => (&[-17, -18], 0.08),
            Self::Crash => (&[-24, -29], 0.025),
            Self::Escape => (&[7, 12, 19], 0.05),
            Self::Alarm => (&[24, 22, 24, 22, 24], 0.04),
            Self::Catch => (&[0, -5, -12], 0.07),
            Self::Win => (&[3, 7, 10, 15, 10, 15], 0.11),
            Self::Loss => (&[-2, -3, -4, -5], 0.2),
        }
    }

    fn samples(self) -> Vec<f32> {
        let (notes, seconds) = self.tune();
        let length = (seconds * SAMPLE_RATE as f32) as usize;
        let sample = |note: i8, nth: usize| {
            let cycles = 440.0 * (f32::from(note) / 12.0).exp2() * nth as f32 / SAMPLE_RATE as f32;
            // Each note dies away to nothing, so none ends in a click.
            LOUDNESS
                * (1.0 - nth as f32 / length as f32)
                * if cycles.fract() < 0.5 { 1.0 } else { -1.0 }
        };
        notes
            .iter()
            .flat_map(|&note| (0..length).map(move |nth| sample(note, nth)))
            .collect()
    }

    /// The sounds of going from one count to a later one.
    fn between(before: &Census, now: &Census, has_crash: bool) -> Vec<Self> {
        let mut sounds = Vec::new();
        for (sound, has_happened) in [
            (Self::Crash, has_crash),
            (Self::Escape, now.escaped > before.escaped),
            (Self::Alarm, now.alerted > before.alerted),
            (Self::Catch, now.caught > before.caught),
        ] {
            if has_happened && now.tick > before.tick {
                sounds.push(sound);
            }
        }
        sounds
    }
}

fn hear_event(event: On<SimEvent>, snapshot: Res<RenderSnapshot>, mut commands: Commands) {
    commands.trigger(match (&*event, snapshot.outcome) {
        (SimEvent::Ordered, _) => Sound::Order,
        (SimEvent::Refused(_), _) => Sound::Refusal,
        (SimEvent::Finished, Outcome::Won) => Sound::Win,
        (SimEvent::Finished, Outcome::Lost(_)) => Sound::Loss,
        _ => return,
    });
}

fn hear_ticks(snapshot: Res<RenderSnapshot>, mut before: Local<Census>, mut commands: Commands) {
    let mut sprites = snapshot.lanes.iter().flat_map(|lane| &lane.sprites);
    for sound in Sound::between(
        &before,
        &snapshot.census,
        sprites.any(SpriteSpec::has_crashed),
    ) {
        commands.trigger(sound);
    }
    *before = snapshot.census;
}

fn play(
    sound: On<Sound>,
    progress: Res<Progress>,
    time: Res<Time<Real>>,
    mut rests_until: Local<[f32; <Sound as strum::EnumCount>::COUNT]>,
    mut commands: Commands,
) {
    let rests_until = &mut rests_until[*sound as usize];
    if !progress.muted && time.elapsed_secs() >= *rests_until {
        *rests_until = time.elapsed_secs() + REST_SECONDS;
        commands.trigger(Samples(sound.samples()));
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_sound_is_audible_gentle_and_ends_in_silence() {
        for sound in Sound::VARIANTS {
            let samples = sound.samples();
            let peak = samples
                .iter()
                .fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!(
                (0.03..0.1).contains(&peak) && samples.last().unwrap().abs() < 0.001,
                "{sound:?}"
            );
        }
    }

    #[test]
    fn an_escape_is_heard_but_a_rewind_is_not() {
        let before = Census::default();
        let mut after = before;
        after.tick = 1;
        after.escaped = 1;
        assert_eq!(Sound::between(&before, &after, false), [Sound::Escape]);
        assert_eq!(Sound::between(&after, &before, true), []);
    }
}
