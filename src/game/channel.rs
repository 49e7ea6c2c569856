//! Events that come from other threads, or from the browser between frames.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use super::sets::FrameSystems;

/// Triggers an event on the next frame, and wakes a sleeping window to draw that frame.
#[derive(Resource)]
pub struct EventSender<E: Event> {
    sender: Sender<E>,
    waker: Option<EventLoopProxy<WinitUserEvent>>,
}

impl<E: Event> Clone for EventSender<E> {
    fn clone(&self) -> Self {
        Self {
            sender: self.sender.clone(),
            waker: self.waker.clone(),
        }
    }
}

impl<E: Event> EventSender<E> {
    pub fn send(&self, event: E) {
        _ = self.sender.send(event);
        if let Some(waker) = &self.waker {
            _ = waker.send_event(WinitUserEvent::WakeUp);
        }
    }
}

/// Adds an [`EventSender`] of `E` as a resource.
pub fn plugin<E: Event>(app: &mut App)
where
    for<'a> E::Trigger<'a>: Default,
{
    let (sender, receiver) = mpsc::channel();
    let proxy = app.world().get_resource::<EventLoopProxyWrapper>();
    let waker = proxy.map(|proxy| EventLoopProxy::clone(proxy));
    app.insert_resource(EventSender { sender, waker });

    let mut receiver: Mutex<Receiver<E>> = Mutex::new(receiver);
    let trigger_received = move |mut commands: Commands| {
        if let Ok(receiver) = receiver.get_mut() {
            for event in receiver.try_iter() {
                commands.trigger(event);
            }
        }
    };
    app.add_systems(Update, trigger_received.in_set(FrameSystems::Input));
}
