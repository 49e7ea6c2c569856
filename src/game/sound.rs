//! Sound effects, each a few notes of a square wave.

use std::num::NonZero;

use bevy::prelude::*;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

use super::engine::{News, Scene};
use super::progress::Progress;
use super::{Screen, Step};
use crate::sim::{Census, Outcome};

const SAMPLE_RATE: NonZero<u32> = NonZero::new(44_100).unwrap();
const LOUDNESS: f32 = 0.07;
/// However fast the game runs, a sound waits this long before it plays again.
const REST_SECONDS: f32 = 0.15;

pub fn plugin(app: &mut App) {
    // With no sound device the game is silent.
    if let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() {
        sink.log_on_drop(false);
        app.insert_non_send(sink).add_systems(
            Update,
            play.in_set(Step::Draw).run_if(in_state(Screen::Play)),
        );
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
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
        let length = (seconds * SAMPLE_RATE.get() as f32) as usize;
        let sample = |note: i8, nth: usize| {
            let cycles =
                440.0 * (f32::from(note) / 12.0).exp2() * nth as f32 / SAMPLE_RATE.get() as f32;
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
    fn between(
        before: &Census,
        now: &Census,
        has_crash: bool,
    ) -> impl Iterator<Item = Self> + use<> {
        let heard = [
            (Self::Crash, has_crash),
            (Self::Escape, now.escaped > before.escaped),
            (Self::Alarm, now.alerted > before.alerted),
            (Self::Catch, now.caught > before.caught),
        ];
        let is_later = now.tick > before.tick;
        heard
            .into_iter()
            .filter(move |&(_, happened)| happened && is_later)
            .map(|(sound, _)| sound)
    }
}

fn play(
    sink: NonSend<MixerDeviceSink>,
    mut news: MessageReader<News>,
    (scene, progress, time): (Res<Scene>, Res<Progress>, Res<Time<Real>>),
    mut before: Local<Census>,
    mut rests_until: Local<[f32; <Sound as strum::EnumCount>::COUNT]>,
) {
    let told = news.read().filter_map(|news| match (news, scene.outcome) {
        (News::Ordered, _) => Some(Sound::Order),
        (News::Refused(_), _) => Some(Sound::Refusal),
        (News::Finished, Outcome::Won) => Some(Sound::Win),
        (News::Finished, Outcome::Lost(_)) => Some(Sound::Loss),
        _ => None,
    });
    for sound in told.chain(Sound::between(&before, &scene.census, scene.has_crash)) {
        if !progress.muted && time.elapsed_secs() >= rests_until[sound as usize] {
            rests_until[sound as usize] = time.elapsed_secs() + REST_SECONDS;
            sink.mixer().add(SamplesBuffer::new(
                NonZero::<u16>::MIN,
                SAMPLE_RATE,
                sound.samples(),
            ));
        }
    }
    *before = scene.census;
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
        let (before, mut after) = (Census::default(), Census::default());
        (after.tick, after.escaped) = (1, 1);
        assert_eq!(
            Sound::between(&before, &after, false).collect::<Vec<_>>(),
            [Sound::Escape]
        );
        assert_eq!(Sound::between(&after, &before, true).count(), 0);
    }
}
