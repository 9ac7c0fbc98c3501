//! At the `trace` level, logs what each frame costs short of drawing it, and when the window rests.

use bevy::{
    app::MainScheduleOrder, ecs::schedule::ScheduleLabel, prelude::*, window::RequestRedraw,
};
use web_time::Instant;

const TARGET: &str = "ur::frames";
const FRAMES_A_LINE: usize = 50;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
enum Edge {
    Start,
    End,
}

#[derive(Resource)]
struct Started(Instant);

pub fn plugin(app: &mut App) {
    if tracing::enabled!(target: TARGET, tracing::Level::TRACE) {
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_before(First, Edge::Start);
        order.insert_after(Last, Edge::End);
        app.insert_resource(Started(Instant::now())).add_systems(Edge::End, log);
        app.add_systems(Edge::Start, |mut started: ResMut<Started>| started.0 = Instant::now());
    }
}

fn log(
    started: Res<Started>,
    mut microseconds: Local<Vec<u128>>,
    mut redraws: MessageReader<RequestRedraw>,
) {
    microseconds.push(started.0.elapsed().as_micros());
    if redraws.read().count() == 0 {
        trace!(target: TARGET, "at rest");
    }
    if microseconds.len() == FRAMES_A_LINE {
        trace!(target: TARGET, "microseconds a frame: {:?}", std::mem::take(&mut *microseconds));
    }
}
